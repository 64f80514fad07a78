#include "catalog/values/sample.h"

#include "base/array.h"

#define SLICES 16
#define MAX_ROW_BYTES (4 << 20)
/* Only tables of many hundreds of columns need a second query. */
#define MAX_SELECT_BYTES (SQL_MAX_BYTES - 4096)
#define MAX_SELECT_COLUMNS 1000

typedef struct {
    const Sampler *sampler;
    const Table *table;
    GString *select;    /* SELECT … FROM table */
    GPtrArray *tallies; /* one for each selected column */
    gsize rows;
    gsize stop_at;
    gboolean stopped;
} TableSample;

static void
ignore_columns(gpointer data G_GNUC_UNUSED, const ResultColumn *columns G_GNUC_UNUSED,
               guint count G_GNUC_UNUSED)
{
}

static gboolean
take_row(gpointer data, const Cell *cells)
{
    TableSample *sample = data;
    /* The query's LIMIT ends it here anyway, and that is cheaper for the engine than a cancellation. */
    if (sample->rows == sample->stop_at) {
        sample->stopped = TRUE;
        return TRUE;
    }
    sample->rows++;
    FOR_EACH (Tally, tally, sample->tallies)
        tally_add(tally, cells++);
    return TRUE;
}

static DbLimits
limits_of(const Sampler *sampler)
{
    return (DbLimits){ G_MAXSIZE, MAX_ROW_BYTES, MAX(deadline_seconds_left(sampler->deadline), 0.001) };
}

/* Asks for a row more than it takes, to learn whether there are more. */
static gboolean
read_rows(TableSample *sample, const char *clause, gsize count, GError **error)
{
    const Sampler *sampler = sample->sampler;
    g_autofree char *text = g_strdup_printf("%s%s LIMIT %zu", sample->select->str, clause, count + 1);
    g_autoptr(CheckedSql) sql = guard_check(sampler->scope, text, error);
    sample->stop_at = sample->rows + count;
    RowSink sink = { ignore_columns, take_row, sample };
    return sql != NULL && db_stream(sampler->pool, sql, limits_of(sampler), sampler->deadline, &sink, error);
}

static gboolean
read_blocks(TableSample *sample, GError **error)
{
    gsize wanted = sample->sampler->max_rows;
    char percent[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(percent, sizeof percent, "%.8f", 100.0 * wanted / sample->table->row_estimate);
    g_autofree char *clause = g_strdup_printf(" TABLESAMPLE SYSTEM (%s) REPEATABLE (0)", percent);
    sample->stopped = TRUE;
    return read_rows(sample, clause, wanted, error);
}

/* Leaves `range` alone if the table is empty or its keys are too large. */
static gboolean
read_key_range(const TableSample *sample, const char *key, gint64 range[2], GError **error)
{
    const Sampler *sampler = sample->sampler;
    g_autoptr(GString) table = g_string_new(NULL);
    sql_append_table(table, sampler->scope->schema->dialect, sample->table);
    /* SQLite looks an extreme up in the index only if the query asks for no other. */
    g_autofree char *text = g_strdup_printf("SELECT (SELECT MIN(%s) FROM %s), (SELECT MAX(%s) FROM %s)", key,
                                            table->str, key, table->str);
    g_autoptr(CheckedSql) sql = guard_check(sampler->scope, text, error);
    g_autoptr(Rows) rows =
        sql == NULL ? NULL : db_query(sampler->pool, sql, limits_of(sampler), sampler->deadline, error);
    if (rows == NULL)
        return FALSE;
    for (guint i = 0; i < 2 && rows_cell(rows, 0, i)->text != NULL; i++)
        g_ascii_string_to_signed(rows_cell(rows, 0, i)->text, 10, G_MININT64 / 2, G_MAXINT64 / 2, &range[i],
                                 NULL);
    return TRUE;
}

/* Reads the start of each of some equal stretches of an integer primary key. */
static gboolean
read_slices(TableSample *sample, const Column *column, GError **error)
{
    g_autoptr(GString) key = g_string_new(NULL);
    sql_append_identifier(key, sample->sampler->scope->schema->dialect, column->name);
    gint64 range[2] = { 0, -1 };
    if (!read_key_range(sample, key->str, range, error))
        return FALSE;

    sample->stopped = TRUE;
    gint64 width = (range[1] - range[0]) / SLICES + 1;
    for (gint64 slice = 0; slice < SLICES && range[0] <= range[1]; slice++) {
        gint64 from = range[0] + slice * width;
        g_autofree char *clause = g_strdup_printf(
            " WHERE %s BETWEEN %" G_GINT64_FORMAT " AND %" G_GINT64_FORMAT, key->str, from, from + width - 1);
        if (!read_rows(sample, clause, (sample->sampler->max_rows - sample->rows) / (SLICES - slice), error))
            return FALSE;
    }
    return TRUE;
}

/* The first rows of a large table are its oldest. Where it is cheap, this reads from all over it. */
static gboolean
read_spread(TableSample *sample, GError **error)
{
    const Table *table = sample->table;
    if (table->row_estimate <= (gint64)sample->sampler->max_rows)
        return TRUE;
    if (sample->sampler->scope->schema->dialect == &dialect_postgresql && !table->restricted &&
        table->kind != TABLE_VIEW && table->kind != TABLE_FOREIGN)
        return read_blocks(sample, error);
    const Column *key = table->primary_key->len == 1 ? g_ptr_array_index(table->primary_key, 0) : NULL;
    return key == NULL || key->type != TYPE_INTEGER || read_slices(sample, key, error);
}

static gboolean
read_selected(TableSample *sample, GError **error)
{
    gboolean read = read_spread(sample, error);
    if (read && sample->rows == 0) {
        sample->stopped = FALSE;
        read = read_rows(sample, "", sample->sampler->max_rows, error);
    }
    FOR_EACH (Tally, tally, sample->tallies) {
        tally->was_sampled = read || sample->rows > 0;
        tally->missed_some |= !read || sample->stopped;
    }
    return read;
}

/* The server cuts long text one character past the limit. Any column of SQLite may hold some. */
static void
append_column(GString *sql, const Dialect *dialect, const Column *column)
{
    gboolean cut = column_is_textual(column) || dialect == &dialect_sqlite;
    gboolean cast = cut && dialect == &dialect_postgresql;
    g_string_append(sql, cast ? "SUBSTR(CAST(" : cut ? "SUBSTR(" : "");
    sql_append_identifier(sql, dialect, column->name);
    if (cut)
        g_string_append_printf(sql, "%s, 1, %d)", cast ? " AS text)" : "", VALUE_MAX_CHARS + 1);
}

static gboolean
is_worth_reading(const Column *column)
{
    return column->type != TYPE_BYTES && column->type != TYPE_JSON && !(column->roles & ROLE_VECTOR);
}

static void
append_from(GString *sql, const Sampler *sampler, const Table *table)
{
    sql_append_table(g_string_append(sql, " FROM "), sampler->scope->schema->dialect, table);
}

static gboolean
read_columns(const Sampler *sampler, const Table *table, const GPtrArray *tallies, GError **error)
{
    for (guint next = 0; next < tallies->len;) {
        g_autoptr(GString) select = g_string_new("SELECT ");
        g_autoptr(GPtrArray) selected = g_ptr_array_new();
        while (next < tallies->len && select->len < MAX_SELECT_BYTES && selected->len < MAX_SELECT_COLUMNS) {
            Tally *tally = g_ptr_array_index(tallies, next++);
            if (!is_worth_reading(tally->column))
                continue;
            g_string_append(select, selected->len > 0 ? ", " : "");
            append_column(select, sampler->scope->schema->dialect, tally->column);
            g_ptr_array_add(selected, tally);
        }
        append_from(select, sampler, table);
        TableSample sample = { sampler, table, select, selected };
        if (selected->len > 0 && !read_selected(&sample, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
can_select(const Sampler *sampler, const Column *column)
{
    g_autoptr(GString) text = g_string_new("SELECT ");
    append_column(text, sampler->scope->schema->dialect, column);
    append_from(text, sampler, column->table);
    g_autoptr(CheckedSql) sql = guard_check(sampler->scope, text->str, NULL);
    return sql != NULL && db_validate(sampler->pool, sql, sampler->deadline, NULL);
}

/* One column of a type or a name that the engine will not take must not cost the table its other columns. */
static void
read_other_columns(const Sampler *sampler, const Table *table, const GPtrArray *tallies)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    gboolean found_cause = FALSE;
    FOR_EACH (Tally, tally, tallies) {
        if (tally->was_sampled || !is_worth_reading(tally->column))
            continue;
        if (can_select(sampler, tally->column))
            g_ptr_array_add(others, tally);
        else
            found_cause = TRUE;
    }
    if (!found_cause)
        return;
    FOR_EACH (Tally, tally, others)
        tally->missed_some = FALSE;
    read_columns(sampler, table, others, NULL);
}

gboolean
sample_table(const Sampler *sampler, const Table *table, const GPtrArray *tallies, GError **error)
{
    GError *failure = NULL;
    if (read_columns(sampler, table, tallies, &failure))
        return TRUE;
    if (db_rejects_sql(failure))
        read_other_columns(sampler, table, tallies);
    g_propagate_error(error, failure);
    return FALSE;
}
