/*
 * Runs a query on PostgreSQL in one round trip: a pipeline that opens a read-only transaction, fixes its
 * settings, reads, and rolls back. Nothing is left in the session, so it works behind a pooler in transaction
 * mode.
 */
#include <poll.h>

#include "db/postgresql/money.h"
#include "db/postgresql/postgresql.h"

#define MONEY_OID 790
#define MAX_MESSAGE_BYTES 65536
#define TOO_LARGE_MARK "rowsay: a row of "
#define MOST_TEXT_PER_BYTE 16384 /* the number 1e131071 is stored in 8 bytes */
#define MOST_SMALL_ROW_BYTES 384 /* each row within a row takes 21 bytes, and doubles the quotes in it */

/*
 * As the transaction's first query, this also makes READ ONLY irreversible. A NULL value keeps the server's
 * own. The last setting makes the server stop a query whose client was killed; it exists from version 14, and
 * only on some systems. A pooler may not keep a prepared statement, so this one has no FROM to plan.
 */
static const char settings_sql[] =
    "SELECT pg_catalog.scale(0::money::numeric),"
    /* An SQL_ASCII database holds any bytes, and would refuse to send as UTF-8 those that are not valid. */
    " pg_catalog.set_config('client_encoding',"
    "  CASE pg_catalog.getdatabaseencoding() WHEN 'SQL_ASCII' THEN 'SQL_ASCII' ELSE 'UTF8' END, true),"
    " pg_catalog.set_config('statement_timeout', $1, true),"
    " pg_catalog.set_config('jit', $2, true),"
    " pg_catalog.set_config('standard_conforming_strings', 'on', true),"
    " pg_catalog.set_config('DateStyle', 'ISO', true),"
    " pg_catalog.set_config('extra_float_digits', '3', true),"
    " pg_catalog.set_config('bytea_output', 'hex', true),"
    " CASE WHEN pg_catalog.current_setting('client_connection_check_interval', true) IS NOT NULL"
    "  AND pg_catalog.version() LIKE '%linux%'"
    "  THEN pg_catalog.set_config('client_connection_check_interval', '500', true) END";

enum { SETTINGS_MONEY_SCALE };
enum { STEP_BEGIN, STEP_SETTINGS, STEP_QUERY };
#define SYNC_COUNT 2

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

typedef struct {
    PostgresqlConn *conn;
    const DbQuery *query;
    Output *output;
    Deadline deadline; /* for hearing from the server */
    GError *failure;   /* the first; the pipeline is still read to its end */
    guint money_scale;
} PostgresqlExchange;

ValueType
postgresql_type(Oid type)
{
    /* The numbers of built-in types never change: see pg_type.dat. */
    static const struct {
        Oid oid;
        ValueType type;
    } types[] = {
        { 16, TYPE_BOOLEAN },     { 17, TYPE_BYTES },          { 18, TYPE_TEXT },    { 19, TYPE_TEXT },
        { 20, TYPE_INTEGER },     { 21, TYPE_INTEGER },        { 23, TYPE_INTEGER }, { 25, TYPE_TEXT },
        { 26, TYPE_INTEGER },     { 114, TYPE_JSON },          { 700, TYPE_FLOAT },  { 701, TYPE_FLOAT },
        { 1042, TYPE_TEXT },      { 1043, TYPE_TEXT },         { 1082, TYPE_DATE },  { 1083, TYPE_TIME },
        { 1114, TYPE_TIMESTAMP }, { 1184, TYPE_TIMESTAMP },    { 1266, TYPE_TIME },  { 1700, TYPE_DECIMAL },
        { 3802, TYPE_JSON },      { MONEY_OID, TYPE_DECIMAL },
    };
    static const Oid first_user_type = 16384;
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        if (types[i].oid == type)
            return types[i].type;
    }
    /* Most often an enum, or citext. */
    return type >= first_user_type ? TYPE_TEXT : TYPE_OTHER;
}

/*
 * Wraps the SQL as a subquery, which only a real query can be. The wrapper caps the rows, and makes the
 * server fail rather than send a row that is too large, which libpq would buffer whole. A row's text doubles
 * its quotes, so this limit is loose and the Output has the exact one. Making that text would double the
 * server's work, so it is left out for a row whose stored form is too small to need it.
 *
 * Unlike a cursor, this keeps parallel plans. LIMIT and OFFSET stop the size test from being pushed into the
 * query.
 */
static char *
bounded_sql(const DbQuery *query, gsize max_row_bytes)
{
    if (query->mode == QUERY_OWN)
        return g_strdup(query->sql);
    g_autofree char *limit = query->mode == QUERY_VALIDATE ? g_strdup("0")
                             : query->rows_wanted > 0      ? g_strdup_printf("%zu", query->rows_wanted)
                                                           : g_strdup("ALL");
    gsize most = 2 * MIN(max_row_bytes, G_MAXINT32) + G_MAXUINT16;
    return g_strdup_printf(
        "%sSELECT * FROM (SELECT * FROM (\n%s\n) AS result LIMIT %s OFFSET 0) AS result WHERE"
        " CASE WHEN pg_column_size(result.*) <= %zu THEN true"
        " WHEN pg_column_size(result.*) <= %zu AND octet_length(result.*::text) <= %zu"
        " THEN true ELSE ('" TOO_LARGE_MARK "' || pg_column_size(result.*))::boolean END",
        query->mode == QUERY_EXPLAIN ? "EXPLAIN (FORMAT JSON) " : "", query->sql, limit,
        MIN(most / MOST_TEXT_PER_BYTE, MOST_SMALL_ROW_BYTES), most, most);
}

static gboolean
send_statement(PGconn *server, const char *sql, int count, const char *const *parameters)
{
    return PQsendQueryParams(server, sql, count, NULL, parameters, NULL, NULL, 0);
}

static gboolean
send_pipeline(PGconn *server, const DbQuery *query, gsize max_row_bytes)
{
    g_autofree char *sql = bounded_sql(query, max_row_bytes);
    double milliseconds = 1000 * deadline_seconds_left(query->deadline) + 1;
    g_autofree char *timeout = g_strdup_printf("%d", (int)MIN(milliseconds, G_MAXINT32));
    /* JIT is off for catalog queries, which it only slows down, and for EXPLAIN. */
    const char *settings[] = { timeout,
                               query->mode == QUERY_OWN || query->mode == QUERY_EXPLAIN ? "off" : NULL };

    /* After an error the server skips to the next sync, so ROLLBACK must come after one. */
    return send_statement(server, "BEGIN READ ONLY", 0, NULL) &&
           send_statement(server, settings_sql, G_N_ELEMENTS(settings), settings) &&
           send_statement(server, sql, 0, NULL) && PQpipelineSync(server) &&
           send_statement(server, "ROLLBACK", 0, NULL) && PQpipelineSync(server);
}

static ErrorCode
classify(const char *state)
{
    /* The first entry that the SQLSTATE starts with wins. */
    static const struct {
        const char *start;
        ErrorCode code;
    } states[] = {
        { "42P01", ERROR_SQL_UNKNOWN_NAME }, /* table */
        { "42703", ERROR_SQL_UNKNOWN_NAME }, /* column */
        { "3F000", ERROR_SQL_UNKNOWN_NAME }, /* schema */
        { "25006", ERROR_SQL_REFUSED },      /* it writes */
        { "42501", ERROR_SQL_REFUSED },      /* no privilege */
        { "55P03", ERROR_BUSY },             /* lock_timeout */
        { "08P01", ERROR_SQL },              /* a stray $1 */
        { "53400", ERROR_SQL },              /* temp_file_limit */
        { "XX000", ERROR_SQL },              /* extensions raise it for bad arguments */
        { "08", ERROR_SOURCE },
        { "53", ERROR_SOURCE },
        { "57", ERROR_SOURCE },
        { "58", ERROR_SOURCE },
        { "XX", ERROR_SOURCE },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++) {
        if (g_str_has_prefix(state, states[i].start))
            return states[i].code;
    }
    return ERROR_SQL;
}

static gboolean
fail_result(const PostgresqlExchange *exchange, const PGresult *result, GError **error)
{
    static const int further_fields[] = { PG_DIAG_MESSAGE_DETAIL, PG_DIAG_MESSAGE_HINT };
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (state == NULL || primary == NULL)
        return remote_fail_lost(&exchange->conn->base, PQresultErrorMessage(result), error);
    gboolean fatal = g_strcmp0(PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED), "ERROR") != 0;
    /* The transaction lost a conflict: most often, on a standby, with changes from the primary. */
    if (g_str_has_prefix(state, "40")) {
        exchange->conn->base.broken = fatal;
        exchange->conn->base.conflicted = TRUE;
        return fail_engine(error, ERROR_BUSY, primary);
    }
    if (fatal)
        return remote_fail_lost(&exchange->conn->base, primary, error);
    if (g_str_equal(state, "57014") && deadline_passed(exchange->query->deadline))
        return fail_interrupted(exchange->query->deadline, error);
    if (strstr(primary, TOO_LARGE_MARK) != NULL)
        return output_fail_too_large(exchange->output, error);

    /*
     * A message may quote a huge value. Close the connection then, since libpq would keep the enlarged
     * buffer.
     */
    gsize length = strnlen(primary, MAX_MESSAGE_BYTES);
    exchange->conn->base.broken = length == MAX_MESSAGE_BYTES;
    g_autoptr(GString) message = g_string_new_len(primary, length);
    for (gsize i = 0; i < G_N_ELEMENTS(further_fields); i++) {
        const char *field = PQresultErrorField(result, further_fields[i]);
        if (field != NULL)
            g_string_append_printf(message, g_str_has_suffix(message->str, ".") ? " %s" : ". %s", field);
    }
    return fail_engine(error, classify(state), message->str);
}

static void
write_cell(const PostgresqlExchange *exchange, const PGresult *result, int column)
{
    Output *output = exchange->output;
    gsize length = PQgetlength(result, 0, column);
    const char *text = length == 0 && PQgetisnull(result, 0, column) ? NULL : PQgetvalue(result, 0, column);
    if (text != NULL && output->columns[column].type == TYPE_DECIMAL &&
        PQftype(result, column) == MONEY_OID) {
        GString *decimal = output_buffer(output, column);
        money_append_decimal(decimal, text, exchange->money_scale);
        text = decimal->str;
        length = decimal->len;
    }
    output_set_text(output, column, text, length, output->columns[column].type);
}

static void
write_rows(PostgresqlExchange *exchange, const PGresult *result)
{
    Output *output = exchange->output;
    int width = PQnfields(result);
    if (output->columns == NULL) {
        output_set_width(output, width);
        for (int i = 0; i < width; i++)
            output_set_column(output, i, PQfname(result, i), postgresql_type(PQftype(result, i)));
    }
    if (PQntuples(result) == 0)
        return;
    for (int i = 0; i < width; i++)
        write_cell(exchange, result, i);
    if (!output_end_row(output, &exchange->failure) || output->stopped)
        exchange->deadline = remote_drain_deadline(exchange->deadline);
}

static gboolean
has_outcome(const PostgresqlExchange *exchange)
{
    return exchange->failure != NULL || exchange->output->stopped;
}

/* Gives up the connection as well as the query: a cancel that arrived late would hit the next query on it. */
static void
give_up(PostgresqlExchange *exchange)
{
    exchange->conn->base.broken = TRUE;
    /*
     * Past its time limit the server has either stopped the query or is not responding, so a cancel is
     * useless.
     */
    gboolean running = !deadline_passed(exchange->query->deadline);
    /*
     * libpq sends a cancel in the clear. Where that is not allowed, the server notices the hang-up instead.
     */
    if (running && !exchange->conn->needs_tls)
        postgresql_cancel(exchange->conn->server);
    if (!has_outcome(exchange))
        fail_interrupted(exchange->deadline, &exchange->failure);
}

static void
lose_connection(PostgresqlExchange *exchange)
{
    remote_fail_lost(&exchange->conn->base, PQerrorMessage(exchange->conn->server),
                     has_outcome(exchange) ? NULL : &exchange->failure);
}

/* FALSE if the connection has been lost or given up. */
static gboolean
await_result(PostgresqlExchange *exchange)
{
    PGconn *server = exchange->conn->server;
    while (!exchange->conn->base.broken && PQisBusy(server)) {
        short events = PQflush(server) == 1 ? POLLIN | POLLOUT : POLLIN;
        if (deadline_passed(exchange->deadline) ||
            deadline_wait(exchange->deadline, PQsocket(server), events) != WAIT_READY)
            give_up(exchange);
        else if (!PQconsumeInput(server))
            lose_connection(exchange);
    }
    if (PQstatus(server) == CONNECTION_BAD)
        lose_connection(exchange);
    return !exchange->conn->base.broken;
}

static void
read_pipeline(PostgresqlExchange *exchange)
{
    PGconn *server = exchange->conn->server;
    for (int step = STEP_BEGIN, syncs = 0; syncs < SYNC_COUNT && await_result(exchange);) {
        g_autoptr(PGresult) result = PQgetResult(server);
        if (result == NULL) {
            if (++step == STEP_QUERY)
                PQsetSingleRowMode(server);
        } else if (PQresultStatus(result) == PGRES_PIPELINE_SYNC) {
            syncs++;
        } else if (has_outcome(exchange)) {
            continue;
        } else if (PQresultStatus(result) == PGRES_FATAL_ERROR) {
            fail_result(exchange, result, &exchange->failure);
        } else if (step == STEP_SETTINGS && PQresultStatus(result) == PGRES_TUPLES_OK) {
            exchange->money_scale = g_ascii_strtoull(PQgetvalue(result, 0, SETTINGS_MONEY_SCALE), NULL, 10);
        } else if (step == STEP_QUERY) {
            write_rows(exchange, result);
        }
    }
}

gboolean
postgresql_run(DbConn *base, const DbQuery *query, Output *output, GError **error)
{
    PostgresqlConn *conn = (PostgresqlConn *)base;
    PostgresqlExchange exchange = { conn, query, output, remote_with_grace(query->deadline) };
    base->conflicted = FALSE;
    if (send_pipeline(conn->server, query, output->max_row_bytes))
        read_pipeline(&exchange);
    else
        lose_connection(&exchange);
    if (PQtransactionStatus(conn->server) != PQTRANS_IDLE)
        base->broken = TRUE;

    if (exchange.failure == NULL)
        return TRUE;
    g_propagate_error(error, exchange.failure);
    return FALSE;
}
