#include "db/conn.h"

#include "base/text.h"

#define MAX_CATALOG_BYTES ((gsize)1 << 29)
#define MAX_MESSAGE_CHARS 1000

typedef struct {
    Rows *rows;
    gsize max_rows;
    gsize bytes_left;
} Collector;

static void
collect_columns(gpointer data, const ResultColumn *columns, guint count)
{
    Collector *collector = data;
    collector->rows = rows_new(columns, count);
}

/*
 * A column's type, given one more cell. In SQLite any row may hold a value of another type than the rows
 * before.
 */
static ValueType
widen(ValueType column, ValueType cell)
{
    if (column == TYPE_OTHER || cell == TYPE_TEXT || (column == TYPE_INTEGER && cell == TYPE_FLOAT) ||
        (column == TYPE_DATE && cell == TYPE_TIMESTAMP))
        return cell;
    return column;
}

static gboolean
collect_row(gpointer data, const Cell *cells)
{
    Collector *collector = data;
    Rows *rows = collector->rows;
    gsize bytes = 0;
    for (guint i = 0; i < rows->column_count; i++)
        bytes += MAX(cells[i].length, 1);
    rows->truncated = rows->row_count == collector->max_rows || bytes > collector->bytes_left;
    if (rows->truncated)
        return FALSE;

    collector->bytes_left -= bytes;
    rows_add(rows, cells);
    for (guint i = 0; i < rows->column_count; i++) {
        if (cells[i].text != NULL)
            rows->columns[i].type = widen(rows->columns[i].type, cells[i].type);
    }
    return TRUE;
}

Rows *
conn_collect(DbConn *conn, DbQuery query, gsize max_rows, gsize max_bytes, GError **error)
{
    Collector collector = { NULL, max_rows, max_bytes };
    RowSink sink = { collect_columns, collect_row, &collector };
    g_auto(Output) output = { .sink = &sink,
                              .max_row_bytes = max_bytes,
                              .masks_credentials = query.masks_credentials };
    g_autoptr(GError) failure = NULL;

    /* One more row than is kept shows whether there were more. */
    query.rows_wanted = max_rows < G_MAXINT32 ? max_rows + 1 : 0;
    if (conn->driver->run(conn, &query, &output, &failure)) {
        output_begin(&output);
    } else if (error_is(failure, ERROR_TOO_LARGE) && output.begun && collector.rows->row_count == max_rows) {
        collector.rows->truncated = TRUE;
    } else {
        g_propagate_error(error, g_steal_pointer(&failure));
        g_clear_pointer(&collector.rows, rows_free);
    }
    return collector.rows;
}

Rows *
conn_read(DbConn *conn, const char *sql, Deadline deadline, GError **error)
{
    DbQuery query = { .sql = sql, .mode = QUERY_OWN, .deadline = deadline };
    g_autoptr(Rows) rows = conn_collect(conn, query, G_MAXSIZE, MAX_CATALOG_BYTES, error);
    if (rows != NULL && rows->truncated)
        return fail_null(error, ERROR_SOURCE, "the database's catalog is too large to read");
    return g_steal_pointer(&rows);
}

gboolean
fail_engine(GError **error, ErrorCode code, const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autofree char *shown = text_brief(valid, MAX_MESSAGE_CHARS);
    return fail_with(error, code, "%s", shown);
}

gboolean
fail_interrupted(Deadline deadline, GError **error)
{
    if (deadline_cancelled(deadline))
        return fail_cancelled(error);
    return fail_with(error, ERROR_SQL_TIMEOUT,
                     "the query ran out of time and was stopped: narrow it, or raise the source's timeout");
}
