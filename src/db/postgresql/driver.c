/* Connects to PostgreSQL. */
#include <poll.h>
#include <unistd.h>

#include "db/postgresql/postgresql.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PQconninfoOption, PQconninfoFree)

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
    return g_steal_pointer(&url);
}

static PGconn *
start_connecting(const DbUrl *url, const char *password)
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
    gsize most = G_N_ELEMENTS(first) + g_hash_table_size(url->options) + 1;
    g_autofree const char **keywords = g_new0(const char *, most);
    g_autofree const char **values = g_new0(const char *, most);
    gsize count = 0;
    for (; count < G_N_ELEMENTS(first); count++) {
        keywords[count] = first[count][0];
        values[count] = first[count][1];
    }
    /* Of two values for one keyword, libpq takes the later. */
    GHashTableIter options;
    g_hash_table_iter_init(&options, url->options);
    while (g_hash_table_iter_next(&options, (gpointer *)&keywords[count], (gpointer *)&values[count]))
        count++;
    return PQconnectStartParams(keywords, values, FALSE);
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

/* libpq would print them to standard error, which is the log. */
static void
ignore_notice(void *data G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static DbConn *
open_connection(const DbUrl *url, const char *password, Deadline deadline, GError **error)
{
    PGconn *server = start_connecting(url, password);
    PQsetNoticeProcessor(server, ignore_notice, NULL);
    if (!finish_connecting(server, remote_connect_deadline(url, deadline), error)) {
        PQfinish(server);
        return NULL;
    }
    PostgresqlConn *conn = g_new(PostgresqlConn, 1);
    *conn = (PostgresqlConn){ { .driver = &db_driver_postgresql, .encrypted = PQsslInUse(server) }, server };
    return &conn->base;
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

const DbDriver db_driver_postgresql = {
    .dialect = SQL_POSTGRESQL,
    .idle_seconds = 30,
    .facts_sql = "SELECT 'PostgreSQL ' || split_part(current_setting('server_version'), ' ', 1),"
                 " (current_setting('is_superuser')::boolean OR EXISTS ("
                 "   SELECT FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'f')"
                 "   AND relnamespace <> 'pg_catalog'::regnamespace"
                 "   AND (has_table_privilege(oid, 'DELETE, TRUNCATE')"
                 "        OR has_any_column_privilege(oid, 'INSERT, UPDATE'))))::int",
    .parse_url = parse_url,
    .open = open_connection,
    .is_current = is_current,
    .run = postgresql_run,
    .describe = postgresql_describe,
    .close = close_connection,
    .read_plan = postgresql_read_plan,
};
