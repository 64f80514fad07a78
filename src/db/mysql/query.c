/* Runs a query on MySQL or MariaDB. Results come as text, in the server's own spelling of numbers. */
#include <errmsg.h>
#include <math.h>
#include <mysqld_error.h>

#include "db/mysql/connection.h"

#define MYSQL_QUERY_TIMEOUT 3024 /* MySQL 8's; MariaDB's headers lack it */
/* Room in a packet beside a row's values, and for errors and column names when the row limit is tiny. */
#define PACKET_SLACK (64 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MYSQL_STMT, mysql_stmt_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MYSQL_RES, mysql_free_result)

typedef struct {
    MyConn *conn;
    const DbQuery *query;
    Output *output;
} MyExchange;

static ErrorCode
classify(unsigned number)
{
    switch (number) {
    case ER_NO_SUCH_TABLE:
    case ER_BAD_FIELD_ERROR:
    case ER_BAD_TABLE_ERROR:
    case ER_UNKNOWN_TABLE:
    case ER_BAD_DB_ERROR:
    case ER_VIEW_INVALID:
        return ERROR_SQL_UNKNOWN_NAME;
    case ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION:
    case ER_TABLEACCESS_DENIED_ERROR:
    case ER_COLUMNACCESS_DENIED_ERROR:
    case ER_DBACCESS_DENIED_ERROR:
    case ER_PROCACCESS_DENIED_ERROR:
    case ER_SPECIFIC_ACCESS_DENIED_ERROR:
        return ERROR_SQL_REFUSED;
    case ER_STATEMENT_TIMEOUT:
    case MYSQL_QUERY_TIMEOUT:
        return ERROR_SQL_TIMEOUT;
    case ER_NET_PACKET_TOO_LARGE:
    case CR_NET_PACKET_TOO_LARGE:
        return ERROR_TOO_LARGE;
    case ER_LOCK_WAIT_TIMEOUT:
    case ER_LOCK_DEADLOCK:
    case ER_USER_LIMIT_REACHED:
        return ERROR_BUSY;
    case ER_SERVER_SHUTDOWN:
    case ER_CONNECTION_KILLED:
    case ER_QUERY_INTERRUPTED:
    case ER_GET_ERRNO:
    case ER_CRASHED_ON_USAGE:
    case ER_DISK_FULL:
    case ER_OUT_OF_RESOURCES:
        return ERROR_SOURCE;
    default:
        return number >= CR_MIN_ERROR && number <= CR_MAX_ERROR ? ERROR_SOURCE : ERROR_SQL;
    }
}

static gboolean
fail_call(const MyExchange *exchange, unsigned number, const char *message, GError **error)
{
    ErrorCode code = classify(number);
    if (exchange->conn->abandoned || code == ERROR_SQL_TIMEOUT)
        return fail_interrupted(exchange->query->deadline, error);
    if (code == ERROR_SOURCE)
        return remote_fail_lost(&exchange->conn->base, message, error);
    if (code != ERROR_TOO_LARGE)
        return fail_engine(error, code, message);
    my_abandon(exchange->conn);
    return output_fail_too_large(exchange->output, error);
}

static gboolean
fail_server(const MyExchange *exchange, GError **error)
{
    MYSQL *server = exchange->conn->server;
    /* The library reports a packet that it refused as a lost connection. Only this mark tells them apart. */
    gboolean refused = mysql_errno(server) == CR_SERVER_LOST && server->net.error == 1;
    return fail_call(exchange, refused ? CR_NET_PACKET_TOO_LARGE : mysql_errno(server), mysql_error(server),
                     error);
}

/*
 * Costs a round trip only when the limits differ from the last query's. The time is rounded so that they
 * seldom do.
 */
static gboolean
set_limits(const MyExchange *exchange, GError **error)
{
    MyConn *conn = exchange->conn;
    gsize max_bytes = MIN(exchange->output->max_row_bytes, G_MAXINT32 / 2) + PACKET_SLACK;
    /* The library then refuses a larger row by its header, before reading it. */
    conn->server->net.max_packet_size = max_bytes;

    guint tenths = (guint)CLAMP(ceil(10 * deadline_seconds_left(exchange->query->deadline)), 1, 1e7);
    g_autoptr(GString) sql = g_string_new(NULL);
    if (mariadb_connection(conn->server))
        g_string_printf(sql, "SET max_statement_time = %u.%u", tenths / 10, tenths % 10);
    else
        g_string_printf(sql, "SET max_execution_time = %u", tenths * 100);
    g_string_append_printf(sql, ", group_concat_max_len = %zu, sql_select_limit = %zu", max_bytes,
                           exchange->query->rows_wanted > 0 ? exchange->query->rows_wanted : G_MAXSIZE);
    if (g_strcmp0(sql->str, conn->limits_sql) == 0)
        return TRUE;
    if (!my_send(conn, sql->str))
        return fail_server(exchange, error);
    g_free(conn->limits_sql);
    conn->limits_sql = g_strdup(sql->str);
    return TRUE;
}

/* Has the server parse the SQL and resolve its names. A statement that returns no columns is refused. */
static gboolean
prepare(const MyExchange *exchange, GError **error)
{
    const char *sql = exchange->query->sql;
    g_autoptr(MYSQL_STMT) statement = mysql_stmt_init(exchange->conn->server);
    int failed = 0;
    MY_CALL(exchange->conn, mysql_stmt_prepare, &failed, statement, sql, strlen(sql));
    if (failed)
        return fail_call(exchange, mysql_stmt_errno(statement), mysql_stmt_error(statement), error);
    if (mysql_stmt_field_count(statement) == 0)
        return fail_with(error, ERROR_SQL_REFUSED, "only a query that reads may run");
    return TRUE;
}

static MYSQL_RES *
start_result(const MyExchange *exchange, const char *sql, GError **error)
{
    MYSQL_RES *result = my_send(exchange->conn, sql) ? mysql_use_result(exchange->conn->server) : NULL;
    if (result == NULL)
        fail_server(exchange, error);
    return result;
}

/* NULL at the end, or on failure. */
static MYSQL_ROW
next_row(MyConn *conn, MYSQL_RES *result)
{
    MYSQL_ROW row = NULL;
    if (deadline_passed(conn->deadline))
        my_abandon(conn);
    else
        MY_CALL(conn, mysql_fetch_row, &row, result);
    return row;
}

static gboolean
reached_the_end(const MyExchange *exchange, GError **error)
{
    return (!exchange->conn->abandoned && mysql_errno(exchange->conn->server) == 0) ||
           fail_server(exchange, error);
}

/* Reads and drops rows for a moment: if the end is near, that saves the connection. */
static void
discard_rest(const MyExchange *exchange, MYSQL_RES *result)
{
    exchange->conn->deadline = remote_drain_deadline(exchange->conn->deadline);
    while (next_row(exchange->conn, result) != NULL)
        continue;
    reached_the_end(exchange, NULL);
}

static gboolean
read_rows(const MyExchange *exchange, const char *sql, GError **error)
{
    Output *output = exchange->output;
    g_autoptr(MYSQL_RES) result = start_result(exchange, sql, error);
    if (result == NULL)
        return FALSE;
    my_write_columns(result, output);
    for (MYSQL_ROW row; (row = next_row(exchange->conn, result)) != NULL;) {
        my_write_cells(result, row, output);
        gboolean written = output_end_row(output, error);
        if (!written || output->stopped) {
            discard_rest(exchange, result);
            return written;
        }
    }
    return reached_the_end(exchange, error);
}

/*
 * The server cuts a value that is too long for it, makes it NULL or ends the query early, and only gives a
 * warning. This turns such a warning into an error.
 */
static gboolean
check_nothing_was_cut(const MyExchange *exchange, GError **error)
{
    enum { WARNING_NUMBER = 1, WARNING_MESSAGE };
    if (exchange->output->stopped || mysql_warning_count(exchange->conn->server) == 0)
        return TRUE;
    g_autoptr(MYSQL_RES) warnings = start_result(exchange, "SHOW WARNINGS", error);
    if (warnings == NULL)
        return FALSE;
    for (MYSQL_ROW row; (row = next_row(exchange->conn, warnings)) != NULL;) {
        guint64 number = g_ascii_strtoull(row[WARNING_NUMBER], NULL, 10);
        if (number == ER_WARN_ALLOWED_PACKET_OVERFLOWED || number == ER_CUT_VALUE_GROUP_CONCAT ||
            number == ER_QUERY_RESULT_INCOMPLETE) {
            fail_engine(error, ERROR_TOO_LARGE, row[WARNING_MESSAGE]);
            discard_rest(exchange, warnings);
            return FALSE;
        }
    }
    return reached_the_end(exchange, error);
}

static gboolean
converse(const MyExchange *exchange, GError **error)
{
    const char *sql = exchange->query->sql;
    if (!set_limits(exchange, error))
        return FALSE;
    if (exchange->query->mode == QUERY_OWN)
        return read_rows(exchange, sql, error);
    if (!prepare(exchange, error))
        return FALSE;
    if (exchange->query->mode == QUERY_EXPLAIN) {
        /* This runs functions and small subqueries, so it needs every protection that the query has. */
        g_autofree char *explain = g_strconcat("EXPLAIN FORMAT=TRADITIONAL ", sql, NULL);
        return read_rows(exchange, explain, error);
    }
    return exchange->query->mode == QUERY_VALIDATE ||
           (read_rows(exchange, sql, error) && check_nothing_was_cut(exchange, error));
}

gboolean
my_run(DbConn *base, const DbQuery *query, Output *output, GError **error)
{
    MyConn *conn = (MyConn *)base;
    conn->deadline = remote_with_grace(query->deadline);
    gboolean done = converse(&(MyExchange){ conn, query, output }, error);
    /*
     * Past its time limit the server has either stopped the query or is not responding, so a KILL is useless.
     */
    if (conn->abandoned && !deadline_passed(query->deadline))
        my_kill_query(conn);
    return done;
}
