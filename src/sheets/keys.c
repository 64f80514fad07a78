/* Finds keys among the tables. Names suggest one, and the values must bear it out. */
#include "base/array.h"
#include "english/names.h"
#include "english/words.h"
#include "sheets/load.h"
#include "sheets/naming.h"
#include "sheets/report.h"

#define FEWEST_NAMED_ROWS 5 /* among fewer, values may differ by chance */
#define MOST_NAMED_ROWS 50000
#define TRIED_ROWS 1000
#define MOST_TARGETS 200 /* each may cost a pass over its table */
#define MOST_TRIALS 2000 /* of one column against another, in a whole load */

/* How well two columns' names go together. */
typedef enum {
    NAMES_CLASH,
    NAMES_UNRELATED, /* "sold by" and staff.name: only if every value is found */
    NAMES_SAME,
    NAMES_TABLE, /* "customer" or "customer id", and a column of customers */
} NameKinship;

typedef struct {
    SheetTable *sheet;
    SheetColumn *column;
    char *words; /* of the column's name */
    char *noun;  /* of the table's, in the singular */
    guint shape; /* the same for sheets such as January and February, which look nothing up in each other */
    gboolean is_tried;
} KeyEnd;

typedef struct {
    SheetDatabase *database;
    GPtrArray *targets; /* KeyEnd: columns that may identify their rows */
    guint trials;
} KeySearch;

static KeyEnd *
key_end_new(SheetTable *sheet, SheetColumn *column)
{
    KeyEnd end = { sheet, column, name_in_singular(column->name), name_in_singular(sheet->name) };
    FOR_EACH (const SheetColumn, each, sheet->columns)
        end.shape = end.shape * 31 + g_str_hash(each->name);
    return g_memdup2(&end, sizeof end);
}

static void
key_end_free(KeyEnd *end)
{
    g_free(end->words);
    g_free(end->noun);
    g_free(end);
}

static gboolean
may_be_key(const SheetColumn *column)
{
    const ColumnReading *reading = &column->reading;
    return column->stored > 0 &&
           (reading->kind == READ_TEXT || (reading->kind == READ_NUMBER && reading->decimals == 0));
}

static gboolean
may_identify(const SheetTable *sheet, const SheetColumn *column)
{
    gboolean is_first = column == sheet->columns->pdata[0];
    gboolean is_label =
        column->reading.kind == READ_TEXT && (is_first || name_ends_in(column->name, "name|email"));
    return may_be_key(column) && (is_label || heading_is_identifier(column->name) ||
                                  (is_first && g_str_has_suffix(column->name, "id")));
}

static NameKinship
match_names(const KeyEnd *from, const KeyEnd *to)
{
    if (from->column->reading.kind != to->column->reading.kind || from->shape == to->shape)
        return NAMES_CLASH;
    g_autofree char *in_full = g_strconcat(to->noun, " ", to->words, NULL);
    g_autofree char *with_id = g_strconcat(to->noun, " id", NULL);
    if (g_str_equal(from->words, to->noun) || g_str_has_suffix(from->words, in_full) ||
        g_str_equal(from->words, with_id))
        return NAMES_TABLE;
    /* A table's own "id" or "customer id" leads nowhere. */
    if (words_have("id|no|number|key|name", from->words) || g_str_has_prefix(from->words, from->noun))
        return NAMES_CLASH;
    if (g_str_equal(from->words, to->words))
        return NAMES_SAME;
    /* Small numbers are found in any list of ids, and a few words in a long list by chance. */
    return from->column->reading.kind == READ_TEXT && from->column->tally.figures == 0 ? NAMES_UNRELATED
                                                                                       : NAMES_CLASH;
}

static gboolean
ask_count(SheetStatement *query, gint64 *count, GError **error)
{
    if (query == NULL)
        return FALSE;
    gboolean has_row =
        sqlite3_step(query) == SQLITE_ROW || sheet_database_fail(sqlite3_db_handle(query), error);
    *count = sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    return has_row;
}

/* With no journal a failed statement cannot be undone, so the unique index is made only once it must hold. */
static gboolean
try_unique(KeySearch *search, KeyEnd *to, GError **error)
{
    const char *table = to->sheet->name, *column = to->column->name;
    if (to->is_tried || to->column->is_unique)
        return TRUE;
    to->is_tried = TRUE;
    gint64 different = 0;
    if (!ask_count(sheet_database_prepare(search->database, error,
                                          "SELECT COUNT(DISTINCT \"%w\") FROM \"%w\"", column, table),
                   &different, error))
        return FALSE;
    to->column->is_unique = (guint64)different == to->column->stored;
    return !to->column->is_unique ||
           sheet_database_run(search->database, error, "CREATE UNIQUE INDEX \"%w.%w\" ON \"%w\" (\"%w\")",
                              table, column, table, column);
}

/* Of a hundred among the first values, how many the target has. */
static gboolean
count_found(KeySearch *search, const KeyEnd *from, const KeyEnd *to, gint64 *percent, GError **error)
{
    search->trials++;
    SheetStatement *query =
        sheet_database_prepare(search->database, error,
                               "SELECT 100 * SUM(value IN (SELECT \"%w\" FROM \"%w\")) / COUNT(value) "
                               "FROM (SELECT \"%w\" AS value FROM \"%w\" WHERE \"%w\" IS NOT NULL LIMIT %d)",
                               to->column->name, to->sheet->name, from->column->name, from->sheet->name,
                               from->column->name, TRIED_ROWS);
    return ask_count(query, percent, error);
}

static gboolean
leads_to(const SheetTable *from, const SheetTable *to)
{
    json_object *keys = json_get(from->report, "keys");
    for (gsize i = 0; i < json_length(keys); i++) {
        if (g_str_equal(json_get_string(json_at(keys, i), "table"), to->name))
            return TRUE;
    }
    return FALSE;
}

/* Rows that lead nowhere have no group when a question goes by the other table, so the user is told of them.
 */
static gboolean
add_key(KeySearch *search, const KeyEnd *from, const KeyEnd *to, GError **error)
{
    json_object *key = json_push_object(json_get(from->sheet->report, "keys"));
    json_set_string(key, "column", from->column->name);
    json_set_string(key, "table", to->sheet->name);
    json_set_string(key, "references", to->column->name);
    gint64 strays = 0;
    SheetStatement *query = sheet_database_prepare(
        search->database, error,
        "SELECT COUNT(\"%w\") FROM \"%w\" WHERE (\"%w\" IN (SELECT \"%w\" FROM \"%w\")) IS NOT 1",
        from->column->name, from->sheet->name, from->column->name, to->column->name, to->sheet->name);
    if (!ask_count(query, &strays, error))
        return FALSE;
    if (strays > 0)
        report_note(from->sheet->report,
                    "In %" G_GINT64_FORMAT " of its rows, %s has a value that %s.%s lacks.", strays,
                    from->column->name, to->sheet->name, to->column->name);
    return TRUE;
}

/* Sets `is_found` if one of the targets whose names match so well has the column's values. */
static gboolean
find_target(KeySearch *search, const KeyEnd *from, NameKinship match, gboolean *is_found, GError **error)
{
    static const int least_percent[] = { [NAMES_UNRELATED] = 100, [NAMES_SAME] = 80, [NAMES_TABLE] = 50 };
    FOR_EACH (KeyEnd, to, search->targets) {
        if (search->trials == MOST_TRIALS || match_names(from, to) != match ||
            leads_to(to->sheet, from->sheet))
            continue;
        gint64 percent = 0;
        gboolean is_news = !to->is_tried && match == NAMES_TABLE && heading_is_identifier(to->column->name);
        if (!try_unique(search, to, error) ||
            (to->column->is_unique && !count_found(search, from, to, &percent, error)))
            return FALSE;
        if (is_news && !to->column->is_unique)
            report_note(to->sheet->report, "%s has repeated values, so %s cannot be joined to it.",
                        to->column->name, from->sheet->name);
        *is_found = percent >= least_percent[match];
        if (*is_found)
            return add_key(search, from, to, error);
    }
    return TRUE;
}

/* Under "Item" or "Invoice no", a column with no value twice says what a sheet's rows are. */
static gboolean
find_what_rows_are(KeySearch *search, SheetTable *sheet, GError **error)
{
    FOR_EACH (SheetColumn, column, sheet->columns) {
        gboolean may_name = name_ends_in(column->name, GOODS_WORDS) ||
                            (column == sheet->columns->pdata[0] && heading_is_identifier(column->name));
        if (may_name && column->reading.kind == READ_TEXT && column->stored == sheet->rows &&
            sheet->rows >= FEWEST_NAMED_ROWS && sheet->rows <= MOST_NAMED_ROWS &&
            !try_unique(search, &(KeyEnd){ .sheet = sheet, .column = column }, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
load_find_keys(SheetLoad *load, SheetDatabase *database, GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func((GDestroyNotify)key_end_free);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)key_end_free);
    FOR_EACH (SheetTable, sheet, load->sheets) {
        FOR_EACH (SheetColumn, column, sheet->columns) {
            if (may_identify(sheet, column) && targets->len < MOST_TARGETS)
                g_ptr_array_add(targets, key_end_new(sheet, column));
            if (may_be_key(column) && sources->len < MOST_TRIALS)
                g_ptr_array_add(sources, key_end_new(sheet, column));
        }
    }
    KeySearch search = { database, targets };
    if (load->sheets->len == 1 && !find_what_rows_are(&search, load->sheets->pdata[0], error))
        return FALSE;
    for (NameKinship match = NAMES_TABLE; match > NAMES_CLASH; match--) {
        for (guint i = 0; i < sources->len;) {
            gboolean is_found = FALSE;
            if (!find_target(&search, sources->pdata[i], match, &is_found, error))
                return FALSE;
            if (is_found)
                g_ptr_array_remove_index(sources, i);
            else
                i++;
        }
    }
    return TRUE;
}
