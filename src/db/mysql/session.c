/*
 * The server does not notice that a client has gone while it works on its query. So each session holds a lock
 * with a random name, by which a later session can find and end it. Its id would not do: a restarted server
 * reuses those.
 */
#include "db/mysql/connection.h"

void
my_name_session(DbConn *conn, const char *name, Deadline deadline)
{
    g_autofree char *sql = g_strdup_printf("SELECT GET_LOCK('rowsay %s', 0)", name);
    /* Some clusters have no such locks. There the server's time limit ends a query that was left behind. */
    g_autoptr(Rows) ignored = conn_read(conn, sql, deadline, NULL);
}

void
my_end_session(DbConn *base, const char *name, Deadline deadline)
{
    g_autofree char *find = g_strdup_printf("SELECT IS_USED_LOCK('rowsay %s')", name);
    g_autoptr(Rows) holder = conn_read(base, find, deadline, NULL);
    guint64 id = 0;
    if (holder == NULL || holder->row_count == 0 || rows_cell(holder, 0, 0)->text == NULL ||
        !g_ascii_string_to_unsigned(rows_cell(holder, 0, 0)->text, 10, 1, G_MAXUINT64, &id, NULL))
        return;
    g_autofree char *kill = g_strdup_printf("KILL %" G_GUINT64_FORMAT, id);
    my_send((MyConn *)base, kill);
}
