/* Connects to PostgreSQL. */
#include <poll.h>
#include <unistd.h>

#include "db/conn.h"
#include "db/postgresql/postgresql.h"
#include "net/libpq_options.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PQconninfoOption, PQconninfoFree)

static LibpqOptions *
options_of(const DbUrl *url, const char *password)
{
    const char *const first[][2] = {
        { "host", url->host },
        { "port", url->port },
        { "dbname", url->database },
        { "user", url->user },
        { "password", password },
        { "client_encoding", "UTF8" },
        { "passfile", "/dev/null/none" },
        { "fallback_application_name", "rowsay" },
        { "tcp_user_timeout", "10000" },
    };
    LibpqOptions *options = libpq_options_new();
    for (gsize i = 0; i < G_N_ELEMENTS(first); i++)
        libpq_options_set(options, first[i][0], first[i][1]);
    GHashTableIter given;
    gpointer keyword, value;
    g_hash_table_iter_init(&given, url->options);
    while (g_hash_table_iter_next(&given, &keyword, &value))
        libpq_options_set(options, keyword, value);
    return options;
}

static DbUrl *
parse_url(const char *text, const char *folder, GError **error)
{
    /* These would read option files, or undo what the driver relies on. */
    static const char *const withheld[] = { "service", "passfile", "replication", "client_encoding", NULL };
    g_autoptr(PQconninfoOption) options = PQconninfoParse("", NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const PQconninfoOption *option = options; option->keyword != NULL; option++) {
        if (!g_strv_contains(withheld, option->keyword))
            g_ptr_array_add(known, option->keyword);
    }
    g_autoptr(DbUrl) url = db_url_parse_server(text, folder, error);
    if (url == NULL || !db_url_check_options(url, (const char *const *)known->pdata, error))
        return NULL;
    g_autoptr(LibpqOptions) given = options_of(url, NULL);
    if (!libpq_options_are_local(given))
        db_url_verify_by_default(url);
    return g_steal_pointer(&url);
}

/* libpq would print notices to standard error, which is the log. */
static void
ignore_notice(void *data G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static PGconn *
start_connecting(LibpqOptions *options)
{
    libpq_options_add_authorities(options);
    PGconn *server = PQconnectStartParams((const char *const *)options->keywords->pdata,
                                          (const char *const *)options->values->pdata, FALSE);
    PQsetNoticeProcessor(server, ignore_notice, NULL);
    return server;
}

static gboolean
finish_connecting(PGconn *server, Deadline deadline, GError **error)
{
    PostgresPollingStatusType status =
        PQstatus(server) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING;
    while (status == PGRES_POLLING_READING || status == PGRES_POLLING_WRITING) {
        if (deadline_wait(deadline, PQsocket(server), status == PGRES_POLLING_READING ? POLLIN : POLLOUT) !=
            WAIT_READY)
            return remote_fail_silent(error);
        status = PQconnectPoll(server);
    }
    if (status != PGRES_POLLING_OK || PQsetnonblocking(server, TRUE) != 0 || !PQenterPipelineMode(server))
        return fail_engine(error, ERROR_SOURCE, PQerrorMessage(server));
    return TRUE;
}

static DbConn *
open_connection(const DbUrl *url, const char *password, Deadline deadline, GError **error)
{
    g_autoptr(LibpqOptions) options = options_of(url, password);
    PGconn *server = start_connecting(options);
    if (!finish_connecting(server, remote_connect_deadline(url, deadline), error)) {
        PQfinish(server);
        return NULL;
    }
    PostgresqlConn *conn = g_new(PostgresqlConn, 1);
    *conn = (PostgresqlConn){ { .driver = &db_driver_postgresql, .encrypted = PQsslInUse(server) },
                              server,
                              .needs_tls = db_url_tls_mode(url) >= TLS_REQUIRE && PQsslInUse(server) };
    return &conn->base;
}

static gboolean
reach_login(const DbUrl *url, Deadline deadline, GError **error)
{
    g_autoptr(LibpqOptions) options = options_of(url, NULL);
    /* libpq cannot be told to ignore a password in the environment, but it can be given another. */
    if (libpq_options_get(options, "password") != NULL || g_getenv("PGPASSWORD") != NULL)
        libpq_options_set(options, "password", "withheld");
    PGconn *server = start_connecting(options);
    g_autoptr(GError) failure = NULL;
    gboolean reached = finish_connecting(server, remote_connect_deadline(url, deadline), &failure) ||
                       PQconnectionUsedPassword(server);
    PQfinish(server);
    if (!reached)
        g_propagate_error(error, g_steal_pointer(&failure));
    return reached;
}

static gboolean
is_current(DbConn *base)
{
    return remote_is_quiet(PQsocket(((PostgresqlConn *)base)->server));
}

static void
close_connection(DbConn *base)
{
    PostgresqlConn *conn = (PostgresqlConn *)base;
    int socket = base->broken ? -1 : dup(PQsocket(conn->server));
    PQfinish(conn->server);
    remote_await_hangup(socket);
    g_free(conn);
}

/* Other logins' statements have no text, unless this one has pg_read_all_stats. */
static Rows *
read_statements(DbConn *conn, Deadline deadline, GError **error)
{
    g_autoptr(Rows) home = conn_read(
        conn,
        "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_stat_statements'",
        deadline, error);
    if (home == NULL)
        return NULL;
    if (home->row_count == 0)
        return fail_null(error, ERROR_NOT_FOUND, "the extension pg_stat_statements is not installed in it");
    g_autofree char *sql =
        g_strdup_printf("SELECT query, calls, NULL FROM %s.pg_stat_statements WHERE queryid IS NOT NULL"
                        " AND dbid = (SELECT oid FROM pg_database WHERE datname = current_database())"
                        " ORDER BY calls DESC, query",
                        rows_cell(home, 0, 0)->text);
    return conn_read(conn, sql, deadline, error);
}

const DbDriver db_driver_postgresql = {
    .dialect = &dialect_postgresql,
    .idle_seconds = 30,
    .facts_sql = "SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1),"
                 " (current_setting('is_superuser')::boolean OR EXISTS ("
                 "   SELECT FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'f')"
                 "   AND relnamespace <> 'pg_catalog'::regnamespace"
                 "   AND (has_table_privilege(oid, 'DELETE, TRUNCATE')"
                 "        OR has_any_column_privilege(oid, 'INSERT, UPDATE'))))::int",
    .views_sql = "SELECT pg_get_viewdef(oid, true), 1, relname FROM pg_class WHERE relkind IN ('v', 'm')"
                 " AND relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)"
                 " ORDER BY relname",
    .parse_url = parse_url,
    .open = open_connection,
    .reach_login = reach_login,
    .is_current = is_current,
    .run = postgresql_run,
    .describe = postgresql_describe,
    .partitions_sql = postgresql_partitions_sql,
    .read_statements = read_statements,
    .close = close_connection,
    .read_plan = postgresql_read_plan,
};
