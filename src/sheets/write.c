/* Writes a sheet's rows to its table. */
#include "base/array.h"
#include "sheets/load.h"
#include "sheets/naming.h"
#include "sheets/report.h"

#define ROWS_BETWEEN_REPORTS 8192
#define MOST_FIXED_DECIMALS 6
#define LARGEST_WHOLE 1e15

/* A column while its rows go by. */
typedef struct {
    SheetColumn *column;
    gboolean is_whole;
    SheetCell cell;
    StoredCell stored;
    SheetStatement *keep_misfit; /* NULL until there is one */
    guint merge;                 /* the first of the column's merges that is not past */
    char *merged_text;           /* what its first cell holds */
} ColumnWriter;

static void
column_writer_clear(gpointer data)
{
    ColumnWriter *writer = data;
    sqlite3_finalize(writer->keep_misfit);
    g_free(writer->merged_text);
}

static gboolean
is_whole(const SheetColumn *column)
{
    const ColumnReading *reading = &column->reading;
    return reading->kind == READ_FLAG ||
           (reading->kind != READ_TEXT && reading->kind != READ_DATE && reading->decimals == 0 &&
            column->tally.greatest[reading->decimal == DECIMAL_COMMA] < LARGEST_WHOLE);
}

/* Numbers that rise from row to row are unique, which takes no index to know. */
static gboolean
numbers_the_rows(const SheetTable *sheet, const SheetColumn *column)
{
    const ColumnTally *tally = &column->tally;
    return column->reading.kind == READ_NUMBER && is_whole(column) && heading_is_identifier(column->name) &&
           tally->rises + 1 == sheet->rows && tally->dressed + tally->open_figures == 0 &&
           column->reading.decimal == DECIMAL_AUTO && sheet->rows > 1;
}

static void
append_type(GString *sql, const SheetColumn *column)
{
    const ColumnReading *reading = &column->reading;
    if (reading->kind == READ_TEXT)
        g_string_append(sql, "TEXT");
    else if (reading->kind == READ_DATE)
        g_string_append(sql, reading->with_time ? "DATETIME" : "DATE");
    else if (is_whole(column))
        g_string_append(sql, reading->kind == READ_FLAG ? "BOOLEAN" : "INTEGER");
    else if (reading->decimals > 0 && reading->decimals <= MOST_FIXED_DECIMALS)
        g_string_append_printf(sql, "DECIMAL(18, %d)", reading->decimals);
    else
        g_string_append(sql, "REAL");
}

/* Returns the statement that adds a row. Names hold no quotes: see naming.h. */
static SheetStatement *
create_table(SheetTable *sheet, SheetDatabase *database, GError **error)
{
    g_autoptr(GString) definitions = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) places = g_string_new(NULL);
    FOR_EACH (SheetColumn, column, sheet->columns) {
        gboolean is_first = names->len == 0;
        const char *comma = is_first ? "" : ", ";
        g_string_append_printf(definitions, "%s\"%s\" ", comma, column->name);
        append_type(definitions, column);
        column->is_unique = is_first && numbers_the_rows(sheet, column);
        g_string_append(definitions, column->is_unique ? " PRIMARY KEY" : "");
        g_string_append_printf(names, "%s\"%s\"", comma, column->name);
        g_string_append_printf(places, "%s?", comma);
    }
    if (!sheet_database_run(database, error, "CREATE TABLE \"%w\" (%s)", sheet->name, definitions->str))
        return NULL;
    return sheet_database_prepare(database, error, "INSERT INTO \"%w\" (%s) VALUES (%s)", sheet->name,
                                  names->str, places->str);
}

/* A label that is merged down several rows holds for each. A figure does not, or it would count again. */
static SheetCell
cell_with_merges(ColumnWriter *writer, const SheetRow *row)
{
    const SheetColumn *column = writer->column;
    SheetCell cell = sheet_row_cell(row, column->place);
    while (writer->merge < column->merges->len &&
           g_array_index(column->merges, MergedRows, writer->merge).last < row->number) {
        writer->merge++;
        g_clear_pointer(&writer->merged_text, g_free);
    }
    if (writer->merge == column->merges->len ||
        g_array_index(column->merges, MergedRows, writer->merge).first > row->number)
        return cell;
    gboolean is_label = column->reading.kind == READ_TEXT || column->reading.kind == READ_DATE ||
                        column->reading.kind == READ_FLAG || heading_is_identifier(column->name) ||
                        g_str_equal(column->name, "year");
    if (is_label && g_array_index(column->merges, MergedRows, writer->merge).first == row->number)
        writer->merged_text = g_strdup(cell.text);
    return *cell.text == '\0' && writer->merged_text != NULL ? (SheetCell){ writer->merged_text } : cell;
}

static void
bind_cell(ColumnWriter *writer, SheetStatement *insert, int place)
{
    const StoredCell *stored = &writer->stored;
    if (stored->kind == STORED_TEXT)
        sqlite3_bind_text(insert, place, stored->text, -1, SQLITE_STATIC);
    else if (stored->kind != STORED_NUMBER)
        sqlite3_bind_null(insert, place);
    else if (writer->is_whole)
        sqlite3_bind_int64(insert, place, (gint64)stored->number);
    else
        sqlite3_bind_double(insert, place, stored->number);
}

/* What does not fit its column is not lost: it goes to a column of its own, in the row just added. */
static gboolean
keep_misfit(SheetTable *sheet, ColumnWriter *writer, SheetDatabase *database, GError **error)
{
    if (writer->keep_misfit == NULL) {
        g_autofree char *wanted = g_strconcat(writer->column->name, "_as_typed", NULL);
        g_autofree char *name = naming_claim(sheet->names, wanted);
        json_set_string(writer->column->report, "kept_in", name);
        if (!sheet_database_run(database, error, "ALTER TABLE \"%w\" ADD \"%w\" TEXT", sheet->name, name))
            return FALSE;
        writer->keep_misfit = sheet_database_prepare(
            database, error, "UPDATE \"%w\" SET \"%w\" = ? WHERE _rowid_ = last_insert_rowid()", sheet->name,
            name);
        if (writer->keep_misfit == NULL)
            return FALSE;
    }
    sqlite3_bind_text(writer->keep_misfit, 1, writer->cell.text, -1, SQLITE_STATIC);
    return sheet_database_step(writer->keep_misfit, error);
}

static gboolean
write_row(SheetTable *sheet, GArray *writers, const SheetRow *row, SheetStatement *insert, GError **error)
{
    for (guint i = 0; i < writers->len; i++) {
        ColumnWriter *writer = &g_array_index(writers, ColumnWriter, i);
        writer->cell = cell_with_merges(writer, row);
        reading_apply(&writer->column->reading, writer->cell, &writer->stored);
        report_cell(writer->column, row->number, writer->cell, &writer->stored);
        bind_cell(writer, insert, (int)i + 1);
    }
    if (!sheet_database_step(insert, error))
        return FALSE;
    for (guint i = 0; i < writers->len; i++) {
        ColumnWriter *writer = &g_array_index(writers, ColumnWriter, i);
        if (writer->stored.kind == STORED_MISFIT && !cell_is_placeholder(writer->cell.text) &&
            !keep_misfit(sheet, writer, sqlite3_db_handle(insert), error))
            return FALSE;
    }
    return TRUE;
}

/* A small file can stand for a huge table, if its rows are short or a long label is merged down them. */
static gboolean
count_filled_in(SheetLoad *load, const GArray *writers, const SheetRow *row, GError **error)
{
    load->filled_in += writers->len - MIN(row->count, writers->len);
    for (guint i = 0; i < writers->len; i++) {
        const char *merged = g_array_index(writers, ColumnWriter, i).merged_text;
        load->filled_in += merged != NULL ? strlen(merged) : 0;
    }
    guint64 limit = load->options->max_unpacked_bytes;
    return limit == 0 || load->filled_in <= limit ||
           fail_with(error, ERROR_TOO_LARGE,
                     "with their empty and merged cells, the tables pass the limit on unpacked size");
}

static gint
compare_merges(gconstpointer a, gconstpointer b)
{
    guint first = ((const MergedRows *)a)->first, second = ((const MergedRows *)b)->first;
    return (first > second) - (first < second);
}

gboolean
load_write_sheet(SheetLoad *load, SheetTable *sheet, SheetDatabase *database, GError **error)
{
    g_autoptr(SheetStatement) insert = create_table(sheet, database, error);
    if (insert == NULL || !row_spool_rewind(load->spool, sheet->spooled, error))
        return FALSE;
    g_autoptr(GArray) writers = g_array_new(FALSE, FALSE, sizeof(ColumnWriter));
    g_array_set_clear_func(writers, column_writer_clear);
    FOR_EACH (SheetColumn, column, sheet->columns) {
        g_array_sort(column->merges, compare_merges);
        g_array_append_vals(writers, &(ColumnWriter){ column, is_whole(column) }, 1);
    }
    g_autoptr(SheetRow) row = sheet_row_new();
    for (guint64 i = 1; i <= sheet->rows; i++) {
        if (!row_spool_read(load->spool, row, error) || !write_row(sheet, writers, row, insert, error) ||
            !count_filled_in(load, writers, row, error) ||
            (i % ROWS_BETWEEN_REPORTS == 0 &&
             !load_has_written(load, row_spool_share_read(load->spool), error)))
            return FALSE;
    }
    return TRUE;
}
