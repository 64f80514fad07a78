/* Connects to MySQL and MariaDB. No option file is read. */
#include <mysqld_error.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "db/conn.h"
#include "db/mysql/connection.h"
#include "net/tls.h"

#define KILL_SECONDS 2
/* Calls that do not block run on a stack of their own, which TLS and name look-ups must fit in. */
#define CALL_STACK_BYTES (256 << 10)

/* None of these sends the password in the clear. */
#define SAFE_LOGINS "mysql_native_password,caching_sha2_password,sha256_password,client_ed25519,parsec"

/* NULL for TCP, and "" for the library's usual socket. */
static const char *
socket_path(const DbUrl *url)
{
    if (db_url_option(url, "socket") != NULL)
        return db_url_option(url, "socket");
    if (url->host != NULL && g_path_is_absolute(url->host))
        return url->host;
    return url->port == NULL && (url->host == NULL || g_str_equal(url->host, "localhost")) ? "" : NULL;
}

static DbUrl *
parse_url(const char *text, const char *folder, GError **error)
{
    static const char *const known[] = { "sslmode", "sslrootcert",     "sslcert", "sslkey",
                                         "socket",  "connect_timeout", NULL };
    g_autoptr(DbUrl) url = db_url_parse_server(text, folder, error);
    if (url == NULL || !db_url_check_options(url, known, error))
        return NULL;
    const char *authority = db_url_option(url, "sslrootcert");
    if (db_url_tls_mode(url) == TLS_VERIFY_CA && (authority == NULL || g_str_equal(authority, "system")))
        return fail_null(error, ERROR_SETTINGS, "sslmode=verify-ca needs sslrootcert, the authority's file");
    if (socket_path(url) == NULL && url->host != NULL && !tls_host_is_loopback(url->host))
        db_url_verify_by_default(url);
    return g_steal_pointer(&url);
}

void
my_abandon(MyConn *conn)
{
    conn->abandoned = conn->base.broken = TRUE;
    shutdown(mysql_get_socket(conn->server), SHUT_RDWR);
}

int
my_await(MyConn *conn, int wanted)
{
    short events = (wanted & MYSQL_WAIT_READ ? POLLIN : 0) | (wanted & MYSQL_WAIT_WRITE ? POLLOUT : 0);
    if (deadline_wait(conn->deadline, mysql_get_socket(conn->server), events) == WAIT_READY &&
        !conn->abandoned)
        return wanted & (MYSQL_WAIT_READ | MYSQL_WAIT_WRITE);
    my_abandon(conn);
    return MYSQL_WAIT_TIMEOUT;
}

gboolean
my_send(MyConn *conn, const char *sql)
{
    int failed = 0;
    MY_CALL(conn, mysql_real_query, &failed, conn->server, sql, strlen(sql));
    return !failed;
}

static void
set_tls_options(MYSQL *server, const DbUrl *url)
{
    TlsMode mode = db_url_tls_mode(url);
    gboolean local = socket_path(url) != NULL;
    my_bool verify_name = mode == TLS_VERIFY_FULL;
    mysql_options(server, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verify_name);
    /* Unless the server's name is verified, allow only logins that do not reveal the password to it. */
    if (!verify_name && !local)
        mysql_options(server, MARIADB_OPT_RESTRICTED_AUTH, SAFE_LOGINS);
    if (mode == TLS_DISABLE || (mode < TLS_REQUIRE && local))
        return;

    const char *authority = db_url_option(url, "sslrootcert");
    mysql_ssl_set(server, db_url_option(url, "sslkey"), db_url_option(url, "sslcert"),
                  g_strcmp0(authority, "system") != 0 ? authority : NULL, NULL, NULL);
    mysql_options(server, MYSQL_OPT_SSL_ENFORCE, &(my_bool){ TRUE });
    if (verify_name || (authority != NULL && !g_str_equal(authority, "system")))
        my_check_certificate(server, verify_name);
}

static void
start_library(void)
{
    mysql_library_init(0, NULL, NULL);
}

static MyConn *
conn_new(const DbUrl *url, const char *password, Deadline deadline)
{
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_library);

    MYSQL *server = mysql_init(NULL);
    unsigned protocol = socket_path(url) != NULL ? MYSQL_PROTOCOL_SOCKET : MYSQL_PROTOCOL_TCP;
    mysql_options(server, MYSQL_OPT_PROTOCOL, &protocol);
    mysql_options(server, MYSQL_OPT_NONBLOCK, &(size_t){ CALL_STACK_BYTES });
    /* The TLS handshake blocks even in non-blocking mode, so it needs a timeout. */
    mysql_options(server, MYSQL_OPT_CONNECT_TIMEOUT, &(unsigned){ 1 + deadline_ms_left(deadline) / 1000 });
    mysql_options(server, MYSQL_OPT_LOCAL_INFILE, &(unsigned){ FALSE });
    mysql_options(server, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    mysql_options4(server, MYSQL_OPT_CONNECT_ATTR_ADD, "program_name", "rowsay");
    set_tls_options(server, url);

    MyConn *conn = g_new(MyConn, 1);
    *conn = (MyConn){ .base.driver = &db_driver_mysql,
                      .server = server,
                      .url = url,
                      .password = g_strdup(password != NULL ? password : ""),
                      .deadline = deadline };
    return conn;
}

static void
close_connection(DbConn *base)
{
    MyConn *conn = (MyConn *)base;
    int socket = base->broken ? -1 : dup(mysql_get_socket(conn->server));
    mysql_close(conn->server);
    remote_await_hangup(socket);
    g_free(conn->password);
    g_free(conn->limits_sql);
    g_free(conn);
}

static gboolean
fail_to_connect(MyConn *conn, GError **error)
{
    conn->base.broken = TRUE;
    return conn->abandoned ? remote_fail_silent(error)
                           : fail_engine(error, ERROR_SOURCE, mysql_error(conn->server));
}

/*
 * If the server offers no TLS, either drop the connection before sending anything, or tell the library that
 * it is plain.
 */
static Greeting
heed_greeting(MyConn *conn)
{
    Greeting greeting = my_peek_at_greeting(conn);
    if (greeting == GREETING_LATE ||
        (greeting == GREETING_PLAIN && db_url_tls_mode(conn->url) >= TLS_REQUIRE)) {
        my_abandon(conn);
    } else if (greeting == GREETING_PLAIN) {
        mysql_ssl_set(conn->server, NULL, NULL, NULL, NULL, NULL);
        mysql_options(conn->server, MYSQL_OPT_SSL_ENFORCE, &(my_bool){ FALSE });
    }
    return greeting;
}

static gboolean
log_in(MyConn *conn, GError **error)
{
    const DbUrl *url = conn->url;
    const char *socket = socket_path(url);
    MYSQL *connected = NULL;
    int wanted = mysql_real_connect_start(&connected, conn->server, socket != NULL ? NULL : url->host,
                                          url->user, conn->password, url->database,
                                          url->port != NULL ? g_ascii_strtoull(url->port, NULL, 10) : 0,
                                          socket != NULL && *socket != '\0' ? socket : NULL, 0);
    Greeting greeting = GREETING_NONE;
    while (wanted != 0) {
        int ready = my_await(conn, wanted);
        /*
         * Until the greeting, the library waits to write only while it connects to one of the host's
         * addresses.
         */
        if (greeting == GREETING_NONE && ready & MYSQL_WAIT_WRITE)
            greeting = heed_greeting(conn);
        wanted = mysql_real_connect_cont(&connected, conn->server, ready);
    }

    conn->base.encrypted = connected != NULL && mysql_get_ssl_cipher(conn->server) != NULL;
    gboolean plain = connected != NULL ? !conn->base.encrypted : greeting == GREETING_PLAIN;
    if (plain && db_url_tls_mode(url) >= TLS_REQUIRE) {
        conn->base.broken = TRUE;
        return fail_with(error, ERROR_SOURCE, "the server offers no TLS, which the URL's sslmode demands");
    }
    return connected != NULL || fail_to_connect(conn, error);
}

/* A read-only transaction would still let DROP run; a read-only session does not. */
static gboolean
pin_session(MyConn *conn, GError **error)
{
    /*
     * The guard's lexer relies on these modes. Without ONLY_FULL_GROUP_BY, an ungrouped column comes from any
     * row; but MariaDB's would also refuse a column that the grouped key determines. Recursion is limited
     * only by the timeout. MariaDB's split_materialized can count a row twice, where EXISTS refers to a
     * grouped subquery.
     */
    const char *settings = mariadb_connection(conn->server)
                               ? "SET NAMES utf8mb4, sql_mode = '', autocommit = 1"
                                 " /*M!100202 , max_recursive_iterations = 4294967295 */"
                                 " /*M!100304 , optimizer_switch = 'split_materialized=off' */"
                               : "SET NAMES utf8mb4, sql_mode = 'ONLY_FULL_GROUP_BY', autocommit = 1"
                                 " /*!80003 , cte_max_recursion_depth = 4294967295 */";
    return (my_send(conn, settings) && my_send(conn, "SET SESSION TRANSACTION READ ONLY")) ||
           fail_to_connect(conn, error);
}

static DbConn *
open_connection(const DbUrl *url, const char *password, Deadline deadline, GError **error)
{
    MyConn *conn = conn_new(url, password, remote_connect_deadline(url, deadline));
    if (log_in(conn, error) && pin_session(conn, error))
        return &conn->base;
    close_connection(&conn->base);
    return NULL;
}

static gboolean
reach_login(const DbUrl *url, Deadline deadline, GError **error)
{
    MyConn *conn = conn_new(url, NULL, remote_connect_deadline(url, deadline));
    g_autoptr(GError) failure = NULL;
    gboolean reached = log_in(conn, &failure) || mysql_errno(conn->server) == ER_ACCESS_DENIED_ERROR ||
                       mysql_errno(conn->server) == ER_ACCESS_DENIED_NO_PASSWORD_ERROR ||
                       mysql_errno(conn->server) == ER_DBACCESS_DENIED_ERROR;
    close_connection(&conn->base);
    if (!reached)
        g_propagate_error(error, g_steal_pointer(&failure));
    return reached;
}

void
my_kill_query(const MyConn *conn)
{
    MyConn *killer = conn_new(conn->url, conn->password, deadline_within(DEADLINE_NONE, KILL_SECONDS));
    g_autofree char *sql = g_strdup_printf("KILL QUERY %lu", mysql_thread_id(conn->server));
    /* If this fails, the server's own time limit still ends the query. */
    if (log_in(killer, NULL))
        my_send(killer, sql);
    close_connection(&killer->base);
}

static gboolean
is_current(DbConn *base)
{
    return remote_is_quiet(mysql_get_socket(((MyConn *)base)->server));
}

/* A digest that was cut short ends in dots, and may have lost its filters. */
static Rows *
read_statements(DbConn *conn, Deadline deadline, GError **error)
{
    g_autoptr(Rows) setting =
        conn_read(conn, "SELECT 1 FROM DUAL WHERE @@performance_schema", deadline, error);
    if (setting == NULL)
        return NULL;
    if (setting->row_count == 0)
        return fail_null(error, ERROR_NOT_FOUND, "its performance_schema is off");
    return conn_read(
        conn,
        "SELECT digest_text, count_star, NULL FROM performance_schema.events_statements_summary_by_digest"
        " WHERE schema_name = COALESCE(DATABASE(), schema_name) AND sum_errors < count_star"
        " AND RTRIM(digest_text) NOT LIKE '%...' ORDER BY count_star DESC, digest_text",
        deadline, error);
}

const DbDriver db_driver_mysql = {
    .dialect = &dialect_mysql,
    .idle_seconds = 30,
    .facts_sql =
        "SELECT CONCAT(IF(VERSION() LIKE '%MariaDB%', 'MariaDB ', 'MySQL '),"
        "              SUBSTRING_INDEX(VERSION(), '-', 1)),"
        " EXISTS (SELECT 1 FROM information_schema.columns"
        "         WHERE table_schema = COALESCE(DATABASE(), table_schema)"
        "         AND privileges REGEXP 'insert|update')"
        " OR EXISTS (SELECT 1 FROM (SELECT privilege_type FROM information_schema.user_privileges"
        "            UNION SELECT privilege_type FROM information_schema.schema_privileges"
        "            UNION SELECT privilege_type FROM information_schema.table_privileges) AS granted"
        "            WHERE privilege_type IN ('INSERT', 'UPDATE', 'DELETE', 'DROP', 'ALTER', 'FILE'))",
    .views_sql = "SELECT NULLIF(view_definition, ''), 1, table_name FROM information_schema.views"
                 " WHERE table_schema = COALESCE(DATABASE(), table_schema) ORDER BY table_name",
    .parse_url = parse_url,
    .open = open_connection,
    .reach_login = reach_login,
    .is_current = is_current,
    .run = my_run,
    .describe = my_describe,
    .partitions_sql = my_partitions_sql,
    .read_statements = read_statements,
    .close = close_connection,
    .read_plan = my_read_plan,
    .name_session = my_name_session,
    .end_session = my_end_session,
};
