/* The store as tables in the first schema of a PostgreSQL login's search path. */
#include <libpq-fe.h>
#include <poll.h>

#include "base/array.h"
#include "base/text.h"
#include "net/libpq_options.h"
#include "net/tls.h"
#include "store/engine.h"

enum { OID_BOOL = 16, OID_INT8 = 20, OID_TEXT = 25, OID_FLOAT8 = 701 };

typedef struct {
    StoreConn base;
    PGconn *server;
} PostgresqlStore;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)

static gboolean
fail_postgresql(PGconn *server, const PGresult *result, GError **error)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *primary = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    g_autofree char *valid = g_utf8_make_valid(primary != NULL ? primary : PQerrorMessage(server), -1);
    g_autofree char *message = text_squeeze(valid);
    if (g_strcmp0(state, "23505") == 0 || g_strcmp0(state, "23503") == 0)
        return fail_with(error, ERROR_CONFLICT, "%s", message);
    return fail_with(error, ERROR_STORE, "cannot use the store in PostgreSQL: %s", message);
}

static gboolean
check_result(PGconn *server, const PGresult *result, GError **error)
{
    ExecStatusType status = PQresultStatus(result);
    return status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK || fail_postgresql(server, result, error);
}

static gboolean
script(StoreConn *base, const char *sql, GError **error)
{
    PGconn *server = ((PostgresqlStore *)base)->server;
    g_autoptr(PGresult) result = PQexec(server, sql);
    return check_result(server, result, error);
}

static void
close_connection(StoreConn *base)
{
    PQfinish(((PostgresqlStore *)base)->server);
    g_free(base);
}

static void
discard_notice(void *data G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

/* libpq's own complaint would quote the URL, and with it the password. */
static gboolean
add_url(LibpqOptions *options, const char *url, GError **error)
{
    PQconninfoOption *parts = PQconninfoParse(url, NULL);
    gboolean valid = parts != NULL && g_str_has_prefix(url, "postgres");
    for (const PQconninfoOption *part = parts; valid && part->keyword != NULL; part++)
        libpq_options_set(options, part->keyword, part->val);
    PQconninfoFree(parts);
    return valid || fail_with(error, ERROR_SETTINGS,
                              "the store's URL is not valid: write postgresql://USER@HOST:PORT/DATABASE, "
                              "percent-encoded, or leave it out for SQLite");
}

static PGconn *
log_in(const StorePlace *place, GError **error)
{
    /* What comes before the URL is a default, and what comes after overrides it. */
    g_autoptr(LibpqOptions) options = libpq_options_new();
    libpq_options_set(options, "connect_timeout", "5");
    libpq_options_set(options, "tcp_user_timeout", "10000");
    libpq_options_set(options, "keepalives_idle", "10");
    libpq_options_set(options, "fallback_application_name", "rowsay-store");
    if (!add_url(options, place->url, error))
        return NULL;
    libpq_options_set(options, "password", place->password);
    libpq_options_set(options, "client_encoding", "UTF8");
    gboolean verified_by_default =
        libpq_options_get(options, "sslmode") == NULL && !libpq_options_are_local(options);
    if (verified_by_default)
        libpq_options_set(options, "sslmode", "verify-full");
    libpq_options_add_authorities(options);

    PGconn *server = PQconnectdbParams((const char *const *)options->keywords->pdata,
                                       (const char *const *)options->values->pdata, FALSE);
    if (PQstatus(server) == CONNECTION_OK)
        return server;
    fail_postgresql(server, NULL, error);
    if (verified_by_default && error != NULL)
        tls_advise(*error);
    PQfinish(server);
    return NULL;
}

/*
 * In another encoding, one question that it cannot represent would fail a whole batch of records at every
 * try.
 */
static gboolean
check_encoding(const PGconn *server, GError **error)
{
    const char *encoding = PQparameterStatus(server, "server_encoding");
    return g_strcmp0(encoding, "UTF8") == 0 ||
           fail_with(error, ERROR_SETTINGS,
                     "the store's database has the encoding %s: create one with ENCODING 'UTF8'", encoding);
}

static StoreConn *
open_connection(const StorePlace *place, gboolean may_create G_GNUC_UNUSED, GError **error)
{
    PGconn *server = log_in(place, error);
    if (server == NULL)
        return NULL;
    PostgresqlStore *conn = g_new0(PostgresqlStore, 1);
    conn->server = server;
    PQsetNoticeProcessor(conn->server, discard_notice, NULL);

    /* The timeouts keep a machine that freezes in a transaction from blocking the others. */
    if (check_encoding(conn->server, error) &&
        script(&conn->base,
               "SET idle_in_transaction_session_timeout = '20s'; SET lock_timeout = '30s';"
               "SET standard_conforming_strings = on; SET default_transaction_isolation = 'read committed'",
               error))
        return &conn->base;
    close_connection(&conn->base);
    return NULL;
}

/* Anything to read on an idle connection means that the server is closing it. */
static gboolean
is_alive(StoreConn *base)
{
    PGconn *server = ((PostgresqlStore *)base)->server;
    struct pollfd socket = { .fd = PQsocket(server), .events = POLLIN };
    return PQtransactionStatus(server) == PQTRANS_IDLE && poll(&socket, 1, 0) == 0;
}

static void
read_rows(const PGresult *result, StoreRows *rows)
{
    rows->columns = (guint)PQnfields(result);
    for (int row = 0; row < PQntuples(result); row++) {
        for (int column = 0; column < (int)rows->columns; column++) {
            const char *text = PQgetvalue(result, row, column);
            if (PQftype(result, column) == OID_BOOL)
                text = text[0] == 't' ? "1" : "0";
            g_ptr_array_add(rows->cells, PQgetisnull(result, row, column) ? NULL : g_strdup(text));
        }
    }
}

static gint64
run(StoreConn *base, const char *sql, StoreArgs args, StoreRows *rows, GError **error)
{
    static const Oid oids[] = { [STORE_TEXT] = OID_TEXT,
                                [STORE_INT] = OID_INT8,
                                [STORE_REAL] = OID_FLOAT8,
                                [STORE_UNTYPED] = InvalidOid };
    g_autofree Oid *types = g_new(Oid, args.count);
    g_autofree const char **texts = g_new(const char *, args.count);
    g_autofree char *numbers = g_malloc_n(args.count, G_ASCII_DTOSTR_BUF_SIZE);
    for (gsize i = 0; i < args.count; i++) {
        const StoreValue *value = &args.values[i];
        char *number = numbers + i * G_ASCII_DTOSTR_BUF_SIZE;
        if (value->type == STORE_INT)
            g_snprintf(number, G_ASCII_DTOSTR_BUF_SIZE, "%" G_GINT64_FORMAT, value->integer);
        else if (value->type == STORE_REAL)
            g_ascii_dtostr(number, G_ASCII_DTOSTR_BUF_SIZE, value->real);
        types[i] = oids[value->type];
        texts[i] = value->type == STORE_INT || value->type == STORE_REAL ? number : value->text;
    }

    PGconn *server = ((PostgresqlStore *)base)->server;
    g_autoptr(PGresult) result = PQexecParams(server, sql, (int)args.count, types, texts, NULL, NULL, 0);
    if (!check_result(server, result, error))
        return -1;
    if (rows != NULL)
        read_rows(result, rows);
    return g_str_has_prefix(PQcmdStatus(result), "SELECT") ? 0
                                                           : g_ascii_strtoll(PQcmdTuples(result), NULL, 10);
}

static gboolean
scan(StoreConn *base, const char *sql, RowsVisitor visit, gpointer data, GError **error)
{
    g_autofree char *declare = g_strconcat("CLOSE ALL; DECLARE scan NO SCROLL CURSOR FOR ", sql, NULL);
    if (!script(base, declare, error))
        return FALSE;
    for (;;) {
        g_autoptr(StoreRows) rows = store_rows_new();
        if (run(base, "FETCH " G_STRINGIFY(SCAN_ROWS) " FROM scan", STORE_NO_ARGS, rows, error) < 0 ||
            !visit(rows, data, error))
            return FALSE;
        if (store_row_count(rows) < SCAN_ROWS)
            return TRUE;
    }
}

static gboolean
end(StoreConn *base, gboolean commit, GError **error)
{
    return script(base, commit ? "COMMIT" : "ROLLBACK", error);
}

static gboolean
begin(StoreConn *base, GError **error)
{
    if (script(base, "BEGIN; SELECT pg_advisory_xact_lock(hashtext('rowsay'), hashtext(current_schema()))",
               error))
        return TRUE;
    end(base, FALSE, NULL);
    return FALSE;
}

/* Turning a row into text reads every value, also those that are kept outside its page. */
static gboolean
verify(StoreConn *base, const GPtrArray *tables, GError **error)
{
    FOR_EACH (const char, table, tables) {
        g_autofree char *sql =
            g_strdup_printf("SELECT MAX(length(whole_row::text)) FROM \"%s\" whole_row", table);
        if (!script(base, sql, error))
            return FALSE;
    }
    return TRUE;
}

const StoreEngine store_engine_postgresql = {
    .writers = 3,
    .tables_sql = "SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
                  " WHERE relkind = 'r' AND nspname = current_schema() ORDER BY pg_class.oid",
    .columns_sql = "SELECT attname FROM pg_attribute WHERE attrelid = quote_ident($1)::regclass"
                   " AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
    .snapshot_sql = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    .lost =
        "the store's database is empty, though this state folder has had a store: correct the URL, fill it "
        "from " STORE_FILE
        " or a backup with \"rowsay store copy\", or start afresh with \"rowsay store new\"",
    .open = open_connection,
    .verify = verify,
    .is_alive = is_alive,
    .run = run,
    .scan = scan,
    .script = script,
    .begin = begin,
    .end = end,
    .close = close_connection,
};
