/* Reaches Trino's coordinator, and signs in. */
#include "base/text.h"
#include "db/trino/trino.h"
#include "net/tls.h"

#define PLAIN_PORT "8080"
#define TLS_PORT "443"
#define MAX_INFO_BYTES (1 << 20)

/* Up to the first slash it is the catalog; then comes the schema. */
static GStrv
split_path(const DbUrl *url)
{
    g_autofree char *path = g_strdup(url->database != NULL ? url->database : "");
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    return g_strsplit(path, "/", 2);
}

GStrv
trino_places(const DbUrl *url)
{
    g_auto(GStrv) path = split_path(url);
    g_autofree char *own = g_strjoinv(".", path);
    const char *others = db_url_option(url, "schemas");
    g_autofree char *all = g_strconcat(own, *own != '\0' && others != NULL ? "," : "", others, NULL);
    g_autofree char *lower = g_utf8_strdown(all, -1);
    GStrv places = g_strsplit(lower, ",", -1);
    for (GStrv place = places; *place != NULL; place++)
        g_strstrip(*place);
    return places;
}

static gboolean
uses_token(const DbUrl *url)
{
    return g_strcmp0(db_url_option(url, "auth"), "token") == 0;
}

static gboolean
is_line_of_text(const char *text)
{
    return text == NULL || (g_utf8_validate(text, -1, NULL) && strpbrk(text, "\r\n") == NULL);
}

static gboolean
check_places(const DbUrl *url, GError **error)
{
    if (!is_line_of_text(url->user) || !is_line_of_text(url->database) ||
        !is_line_of_text(db_url_option(url, "schemas")))
        return fail_with(error, ERROR_SETTINGS,
                         "the URL's user, catalog and schemas must be UTF-8 on one line");
    if (url->database != NULL && url->database[strcspn(url->database, "./")] == '.')
        return fail_with(error, ERROR_SETTINGS, "the URL's path must read /CATALOG/SCHEMA, with a slash");
    g_auto(GStrv) places = trino_places(url);
    for (GStrv place = places; *place != NULL; place++) {
        if (**place == '\0' || **place == '.' || g_str_has_suffix(*place, "."))
            return fail_with(
                error, ERROR_SETTINGS,
                "the URL names an empty catalog or schema: write /CATALOG/SCHEMA, and any others "
                "as ?schemas=CATALOG.SCHEMA,CATALOG");
    }
    return TRUE;
}

static DbUrl *
parse_url(const char *text, const char *folder, GError **error)
{
    static const char *const known[] = { "auth",    "schemas", "sslmode",         "sslrootcert",
                                         "sslcert", "sslkey",  "connect_timeout", NULL };
    g_autoptr(DbUrl) url = db_url_parse_server(text, folder, error);
    if (url == NULL || !db_url_check_options(url, known, error) || !check_places(url, error))
        return NULL;
    if (url->host == NULL || strpbrk(url->host, "/?#@\\ ") != NULL)
        return fail_null(error, ERROR_SETTINGS, "the URL must read trino://USER@HOST:PORT/CATALOG/SCHEMA");
    const char *auth = db_url_option(url, "auth");
    if (auth != NULL && !uses_token(url) && !g_str_equal(auth, "password"))
        return fail_null(error, ERROR_SETTINGS, "auth must be password or token");
    if (!tls_host_is_loopback(url->host))
        db_url_verify_by_default(url);
    return g_steal_pointer(&url);
}

void
trino_exchange(const TrinoConn *conn, HttpExchange *exchange, double delay, Deadline deadline)
{
    exchange->server = &conn->server;
    exchange->ends_at = deadline.at;
    g_autoptr(HttpBatch) batch = http_batch_open(conn->client, deadline);
    http_batch_add(batch, exchange, delay);
    http_batch_next(batch);
}

static void
close_connection(DbConn *base)
{
    TrinoConn *conn = (TrinoConn *)base;
    http_client_free(conn->client);
    g_ptr_array_unref(conn->headers);
    g_free(conn->origin);
    g_free(conn->mark);
    g_free(conn);
}

/* Asks for the one page that needs no login. Any answer will do, since a gateway may want one even there. */
static gboolean
greet(TrinoConn *conn, gboolean encrypted, Deadline deadline, GError **error)
{
    const DbUrl *url = conn->url;
    const char *usual_port = db_url_tls_mode(url) >= TLS_REQUIRE ? TLS_PORT : PLAIN_PORT;
    gboolean is_ipv6 = strchr(url->host, ':') != NULL;
    g_free(conn->origin);
    conn->origin = g_strconcat(encrypted ? "https://" : "http://", is_ipv6 ? "[" : "", url->host,
                               is_ipv6 ? "]:" : ":", url->port != NULL ? url->port : usual_port, NULL);
    conn->base.encrypted = encrypted;

    g_autofree char *address = g_strconcat(conn->origin, "/v1/info", NULL);
    g_auto(HttpExchange) exchange = { address, conn->headers, .max_bytes = MAX_INFO_BYTES };
    trino_exchange(conn, &exchange, 0, deadline);
    if (exchange.outcome == HTTP_ANSWERED)
        return TRUE;
    return exchange.outcome == HTTP_TIMED_OUT ? remote_fail_silent(error)
                                              : fail_with(error, ERROR_SOURCE, "%s", exchange.problem);
}

static TrinoConn *
reach(const DbUrl *url, Deadline deadline, GError **error)
{
    TlsMode mode = db_url_tls_mode(url);
    const char *authority = db_url_option(url, "sslrootcert");
    TrinoConn *conn = g_new(TrinoConn, 1);
    *conn = (TrinoConn){ { &db_driver_trino },
                         url,
                         http_client_new(),
                         { .authority = g_strcmp0(authority, "system") != 0 ? authority : NULL,
                           .certificate = db_url_option(url, "sslcert"),
                           .key = db_url_option(url, "sslkey"),
                           .checks_authority = mode >= TLS_VERIFY_CA,
                           .checks_name = mode == TLS_VERIFY_FULL },
                         .headers = g_ptr_array_new_with_free_func(g_free),
                         .may_set_limit = TRUE };
    deadline = remote_connect_deadline(url, deadline);
    gboolean may_be_plain = mode < TLS_REQUIRE;
    if ((mode != TLS_DISABLE && greet(conn, TRUE, deadline, may_be_plain ? NULL : error)) ||
        (may_be_plain && greet(conn, FALSE, deadline, error)))
        return conn;
    close_connection(&conn->base);
    return NULL;
}

static void
add_header(TrinoConn *conn, const char *start, const char *value)
{
    if (value != NULL)
        g_ptr_array_add(conn->headers, g_strconcat(start, value, NULL));
}

/* With a password or a token, the server takes the user from that. */
static gboolean
add_login(TrinoConn *conn, const char *secret, GError **error)
{
    const char *user = conn->url->user;
    if (secret == NULL && uses_token(conn->url))
        return fail_with(error, ERROR_SOURCE, "auth=token needs the token, in password_file or password_env");
    if (secret == NULL) {
        add_header(conn, "X-Trino-User: ", user != NULL ? user : "rowsay");
        return TRUE;
    }
    if (!conn->base.encrypted)
        return fail_with(error, ERROR_SOURCE,
                         "a password or a token is sent only over TLS: name the server's HTTPS port, and "
                         "leave out sslmode=disable");
    if (uses_token(conn->url)) {
        add_header(conn, "Authorization: Bearer ", secret);
        add_header(conn, "X-Trino-User: ", user);
        return TRUE;
    }
    if (user == NULL)
        return fail_with(error, ERROR_SOURCE,
                         "a password needs a user in the URL; for a token, add auth=token");
    g_autofree char *login = g_strconcat(user, ":", secret, NULL);
    g_autofree char *encoded = g_base64_encode((const guchar *)login, strlen(login));
    add_header(conn, "Authorization: Basic ", encoded);
    return TRUE;
}

static DbConn *
open_connection(const DbUrl *url, const char *password, Deadline deadline, GError **error)
{
    TrinoConn *conn = reach(url, deadline, error);
    if (conn == NULL)
        return NULL;
    if (!add_login(conn, password, error)) {
        close_connection(&conn->base);
        return NULL;
    }
    g_auto(GStrv) path = split_path(url);
    add_header(conn, "X-Trino-Catalog: ", path[0]);
    add_header(conn, "X-Trino-Schema: ", path[0] != NULL ? path[1] : NULL);
    add_header(conn, "X-Trino-Source: ", "rowsay");
    /* Without it, times are rounded to milliseconds. */
    add_header(conn, "X-Trino-Client-Capabilities: ", "PARAMETRIC_DATETIME");
    add_header(conn, "Content-Type: ", "text/plain; charset=utf-8");
    return &conn->base;
}

static gboolean
reach_login(const DbUrl *url, Deadline deadline, GError **error)
{
    TrinoConn *conn = reach(url, deadline, error);
    if (conn != NULL)
        close_connection(&conn->base);
    return conn != NULL;
}

/* libcurl replaces a socket that the server has closed. */
static gboolean
is_current(DbConn *conn)
{
    return !((TrinoConn *)conn)->was_refused;
}

const DbDriver db_driver_trino = {
    .dialect = &dialect_trino,
    .idle_seconds = 30,
    .facts_sql = "SELECT 'Trino ' || version(), 0", /* only a write would tell whether the login can */
    .views_sql = "SELECT view_definition, 1, table_name FROM information_schema.views"
                 " WHERE table_schema = current_schema ORDER BY table_name",
    .parse_url = parse_url,
    .open = open_connection,
    .reach_login = reach_login,
    .is_current = is_current,
    .run = trino_run,
    .describe = trino_describe,
    .close = close_connection,
    .name_session = trino_name_session,
    .end_session = trino_end_session,
};
