/* Tells whose fault a failure is: the query's, the server's or that of the login. */
#include "base/regex.h"
#include "db/trino/trino.h"
#include "sql/wordlist.h"

/* A token that has run out may have been renewed, so that query is tried again. A wrong password is not. */
static gboolean
fail_login(TrinoConn *conn, const HttpExchange *exchange, GError **error)
{
    const char *kind = http_exchange_header(exchange, "Content-Type");
    gboolean has_reason = kind != NULL && g_str_has_prefix(kind, "text/plain");
    g_autofree char *message = g_strdup_printf(
        "the server refused the login (%s): look at the URL's user, the password or token, and `auth`",
        has_reason ? g_strstrip(exchange->response->str) : "it gave no reason");
    conn->was_refused = TRUE;
    conn->base.broken |= conn->was_admitted;
    return fail_engine(error, ERROR_SOURCE, message);
}

gboolean
trino_fail_exchange(TrinoConn *conn, const HttpExchange *exchange, Deadline deadline, GError **error)
{
    if (exchange->outcome == HTTP_TIMED_OUT || exchange->outcome == HTTP_CANCELLED)
        return fail_interrupted(deadline, error);
    if (exchange->outcome != HTTP_ANSWERED)
        return remote_fail_lost(&conn->base, exchange->problem, error);
    if (exchange->status == 401 || exchange->status == 403)
        return fail_login(conn, exchange, error);
    if (exchange->body == NULL && (exchange->status == 404 || exchange->status == 410))
        return remote_fail_lost(&conn->base, "the server no longer knows the query", error);
    if (exchange->status == 429 || exchange->status == 503)
        return fail_with(error, ERROR_BUSY, "the database is too busy to take the query (HTTP %d)",
                         exchange->status);
    return fail_with(error, ERROR_SOURCE,
                     "the server's answer (HTTP %d) is not Trino's: check the URL's host and port",
                     exchange->status);
}

static ErrorCode
code_of(const char *name, const char *type)
{
    static const struct {
        const char *names;
        ErrorCode code;
    } codes[] = {
        { " catalog_not_found column_not_found schema_not_found table_not_found ", ERROR_SQL_UNKNOWN_NAME },
        { " exceeded_time_limit ", ERROR_SQL_TIMEOUT },
        { " cluster_out_of_memory query_queue_full ", ERROR_BUSY },
        { " abandoned_query administratively_killed administratively_preempted query_rejected user_canceled ",
          ERROR_SOURCE },
    };
    for (gsize i = 0; name != NULL && i < G_N_ELEMENTS(codes); i++) {
        if (wordlist_has(codes[i].names, name, strlen(name)))
            return codes[i].code;
    }
    if (g_strcmp0(type, "INSUFFICIENT_RESOURCES") == 0)
        return ERROR_TOO_LARGE;
    return g_strcmp0(type, "USER_ERROR") == 0 ? ERROR_SQL : ERROR_SOURCE;
}

gboolean
trino_fail_query(json_object *problem, Deadline deadline, GError **error)
{
    /* It counts in the SQL that the guard rewrote, which nobody sees. */
    static Regex position = REGEX("^line \\d+:\\d+: ");
    const char *name = json_get_string(problem, "errorName");
    const char *given = json_get_string(problem, "message");
    ErrorCode code = code_of(name, json_get_string(problem, "errorType"));
    if (code == ERROR_SQL_TIMEOUT)
        return fail_interrupted(deadline, error);
    g_autofree char *message = regex_replace(&position,
                                             given != NULL  ? given
                                             : name != NULL ? name
                                                            : "the query failed",
                                             "");
    return fail_engine(error, code, message);
}
