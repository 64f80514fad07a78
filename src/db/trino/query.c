/* Runs a query: posts it, follows its pages, and deletes it if it is left before the last. */
#include "base/array.h"
#include "db/trino/trino.h"

/* The server fills a page with rows up to 16 MB, and then finishes the batch that it is in. */
#define USUAL_PAGE_BYTES ((gsize)32 << 20)
#define MAX_PAGE_BYTES ((gsize)1 << 28)
#define MAX_PAGE_DEPTH 200
#define MAX_ATTEMPTS 6
#define FIRST_PAUSE_SECONDS 0.05
#define LONGEST_PAUSE_SECONDS 1
#define CANCEL_SECONDS 1
#define LONGEST_LIMIT_SECONDS (7 * 24 * 3600)
#define LIMIT_PROPERTY "query_max_run_time"
#define MARK_FORMAT "/* rowsay %s */ "

typedef struct {
    TrinoConn *conn;
    const DbQuery *query;
    Output *output;
    char *next; /* the address of the page to come; NULL before the first and after the last */
} TrinoQuery;

/* A page may be asked for twice. If the query itself was lost, the pool tries it on a new connection. */
static gboolean
should_repeat(const HttpExchange *exchange)
{
    if (exchange->outcome == HTTP_UNREACHABLE)
        return exchange->body == NULL;
    return exchange->outcome == HTTP_ANSWERED &&
           (exchange->status == 429 || (exchange->status >= 502 && exchange->status <= 504));
}

static json_object *
fetch_page(const TrinoQuery *running, HttpExchange *exchange, GError **error)
{
    Deadline deadline = running->query->deadline;
    exchange->max_bytes = MIN(running->output->max_row_bytes, MAX_PAGE_BYTES) * 2 + USUAL_PAGE_BYTES;
    trino_exchange(running->conn, exchange, 0, deadline);
    for (guint attempt = 1; attempt < MAX_ATTEMPTS && should_repeat(exchange); attempt++) {
        double asked = http_parse_retry_after(http_exchange_header(exchange, "Retry-After"));
        double pause = MAX(asked, backoff_seconds(attempt, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS));
        if (pause >= deadline_seconds_left(deadline))
            break;
        trino_exchange(running->conn, exchange, pause, deadline);
    }
    if (exchange->outcome == HTTP_REJECTED && exchange->status == 200) {
        output_fail_too_large(running->output, error);
        return NULL;
    }
    g_autoptr(json_object) page =
        exchange->outcome == HTTP_ANSWERED && exchange->status == 200
            ? json_parse(exchange->response->str, exchange->response->len, MAX_PAGE_DEPTH, NULL)
            : NULL;
    if (page == NULL || json_get_string(page, "id") == NULL) {
        trino_fail_exchange(running->conn, exchange, deadline, error);
        return NULL;
    }
    running->conn->was_admitted = TRUE;
    return g_steal_pointer(&page);
}

/* The time limit is for the server to end the query if this process cannot. */
static json_object *
fetch_first_page(const TrinoQuery *running, GError **error)
{
    const TrinoConn *conn = running->conn;
    double seconds = deadline_seconds_left(
        remote_with_grace(deadline_within(running->query->deadline, LONGEST_LIMIT_SECONDS)));
    g_autofree char *limit = g_strdup_printf("X-Trino-Session: " LIMIT_PROPERTY "=%.0fms", seconds * 1000);
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_ptr_array_extend(headers, conn->headers, NULL, NULL);
    if (conn->may_set_limit)
        g_ptr_array_add(headers, limit);

    g_autofree char *address = g_strconcat(conn->origin, "/v1/statement", NULL);
    g_autofree char *sql = g_strconcat(
        conn->mark != NULL ? conn->mark : "",
        running->query->mode == QUERY_VALIDATE ? "EXPLAIN (TYPE VALIDATE) " : "", running->query->sql, NULL);
    g_auto(HttpExchange) exchange = { address, headers, sql };
    return fetch_page(running, &exchange, error);
}

static json_object *
fetch_next_page(const TrinoQuery *running, GError **error)
{
    g_auto(HttpExchange) exchange = { running->next, running->conn->headers };
    return fetch_page(running, &exchange, error);
}

/*
 * Only the path is taken: the login goes to no other host, and a server behind a proxy may not know its name.
 */
static gboolean
note_next_page(TrinoQuery *running, json_object *page, GError **error)
{
    const char *given = json_get_string(page, "nextUri");
    const char *path = given != NULL ? strstr(given, "/v1/statement/") : NULL;
    g_free(running->next);
    running->next = path != NULL ? g_strconcat(running->conn->origin, path, NULL) : NULL;
    return given == NULL || path != NULL ||
           fail_with(error, ERROR_SOURCE, "the server named a next page that is not under /v1/statement/");
}

static gboolean
take_page(TrinoQuery *running, json_object *page, GError **error)
{
    Output *output = running->output;
    if (!note_next_page(running, page, error))
        return FALSE;
    if (json_get(page, "error") != NULL)
        return trino_fail_query(json_get(page, "error"), running->query->deadline, error);
    json_object *columns = json_get(page, "columns");
    json_object *rows = json_get(page, "data");
    if (output->column_count == 0 && json_length(columns) > 0)
        trino_output_columns(output, columns);
    if (rows != NULL && !json_object_is_type(rows, json_type_array))
        return fail_with(error, ERROR_SOURCE, "the server sent its rows in a form that was not asked for");
    for (gsize i = 0; i < json_length(rows) && !output->stopped && running->query->mode != QUERY_VALIDATE;
         i++) {
        if (!trino_output_row(output, columns, json_at(rows, i), error))
            return FALSE;
    }
    return running->next != NULL || output->column_count > 0 ||
           fail_with(error, ERROR_SQL_REFUSED, "only a query that returns rows may run");
}

/* If that fails, the next connection in this one's place looks for the query by its mark. */
static void
cancel(TrinoConn *conn, const char *address)
{
    g_auto(HttpExchange) exchange = { address, conn->headers, .method = "DELETE",
                                      .max_bytes = USUAL_PAGE_BYTES };
    trino_exchange(conn, &exchange, 0, deadline_within(DEADLINE_NONE, CANCEL_SECONDS));
    conn->base.broken |= exchange.outcome != HTTP_ANSWERED || exchange.status >= 500;
}

static gboolean
run_once(TrinoConn *conn, const DbQuery *query, Output *output, GError **error)
{
    TrinoQuery running = { conn, query, output };
    gboolean is_well = TRUE;
    do {
        g_autoptr(json_object) page =
            (running.next == NULL ? fetch_first_page : fetch_next_page)(&running, error);
        is_well = page != NULL && take_page(&running, page, error);
    } while (is_well && running.next != NULL && !output->stopped);
    if (running.next != NULL)
        cancel(conn, running.next);
    g_free(running.next);
    return is_well;
}

gboolean
trino_run(DbConn *base, const DbQuery *query, Output *output, GError **error)
{
    TrinoConn *conn = (TrinoConn *)base;
    g_autoptr(GError) failure = NULL;
    if (run_once(conn, query, output, &failure))
        return TRUE;
    if (conn->may_set_limit && output->column_count == 0 &&
        g_str_has_suffix(failure->message, "Cannot set system session property " LIMIT_PROPERTY)) {
        conn->may_set_limit = FALSE;
        return run_once(conn, query, output, error);
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

void
trino_name_session(DbConn *base, const char *name, Deadline deadline G_GNUC_UNUSED)
{
    ((TrinoConn *)base)->mark = g_strdup_printf(MARK_FORMAT, name);
}

/* By the server's list of queries, since a query that looked for it might wait in line behind it. */
void
trino_end_session(DbConn *base, const char *name, Deadline deadline)
{
    TrinoConn *conn = (TrinoConn *)base;
    g_autofree char *mark = g_strdup_printf(MARK_FORMAT, name);
    g_autofree char *list = g_strconcat(conn->origin, "/v1/query", NULL);
    g_auto(HttpExchange) exchange = { list, conn->headers, .max_bytes = USUAL_PAGE_BYTES };
    trino_exchange(conn, &exchange, 0, deadline);
    g_autoptr(json_object) queries =
        json_parse(exchange.response->str, exchange.response->len, MAX_PAGE_DEPTH, NULL);
    for (gsize i = 0; i < json_length(queries); i++) {
        const char *id = json_get_string(json_at(queries, i), "queryId");
        const char *sql = json_get_string(json_at(queries, i), "query");
        const char *state = json_get_string(json_at(queries, i), "state");
        if (id == NULL || sql == NULL || !g_str_has_prefix(sql, mark) || g_strcmp0(state, "FINISHED") == 0 ||
            g_strcmp0(state, "FAILED") == 0)
            continue;
        g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
        g_autofree char *address = g_strconcat(list, "/", escaped, NULL);
        cancel(conn, address);
    }
}
