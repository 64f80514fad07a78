#include "base/error.h"

typedef struct {
    guint retry_after;
} RowsayErrorPrivate;

static void
rowsay_error_private_init(RowsayErrorPrivate *extra)
{
    extra->retry_after = 0;
}

static void
rowsay_error_private_copy(const RowsayErrorPrivate *from, RowsayErrorPrivate *to)
{
    *to = *from;
}

static void
rowsay_error_private_clear(G_GNUC_UNUSED RowsayErrorPrivate *extra)
{
}

G_DEFINE_EXTENDED_ERROR(RowsayError, rowsay_error)

static const ErrorKind kinds[] = {
    [ERROR_INTERNAL] = { 500, "internal", "Something went wrong in Rowsay" },
    [ERROR_SETTINGS] = { 500, "settings_error", "The settings need mending" },
    [ERROR_BAD_REQUEST] = { 400, "bad_request", "The request is not valid" },
    [ERROR_UNAUTHORIZED] = { 401, "unauthorized", "Sign in first" },
    [ERROR_FORBIDDEN] = { 403, "forbidden", "Not allowed" },
    [ERROR_NOT_FOUND] = { 404, "not_found", "Not found" },
    [ERROR_METHOD] = { 405, "method_not_allowed", "Wrong method" },
    [ERROR_CONFLICT] = { 409, "conflict", "The request conflicts with an earlier one" },
    [ERROR_TOO_LARGE] = { 413, "too_large", "The request is too large" },
    [ERROR_ENCODING] = { 422, "wrong_encoding", "The file is in another encoding" },
    [ERROR_DAY_OR_MONTH] = { 422, "day_or_month", "Day and month cannot be told apart" },
    [ERROR_SQL_REFUSED] = { 422, "sql_refused", "The query was refused" },
    [ERROR_SQL] = { 422, "sql_error", "The query failed" },
    [ERROR_SQL_UNKNOWN_NAME] = { 422, "sql_error", "The query failed" },
    [ERROR_SQL_TIMEOUT] = { 422, "sql_timeout", "The query took too long" },
    [ERROR_SQL_COSTLY] = { 422, "sql_timeout", "The query would take too long" },
    [ERROR_RATE_LIMITED] = { 429, "rate_limited", "Too many requests" },
    [ERROR_SOURCE] = { 502, "source_error", "The database cannot be reached" },
    [ERROR_MODEL] = { 502, "model_error", "The model failed" },
    [ERROR_MODEL_REPLY] = { 502, "model_error", "The model failed" },
    [ERROR_MODEL_CONTEXT] = { 502, "model_error", "The model failed" },
    [ERROR_MODEL_TIMEOUT] = { 504, "model_timeout", "The model took too long" },
    [ERROR_STORE] = { 503, "store_error", "Rowsay cannot reach its store" },
    [ERROR_HOOK] = { 502, "hook_error", "The webhook was not delivered" },
    [ERROR_BUSY] = { 503, "busy", "Rowsay is busy" },
    [ERROR_CANCELLED] = { 499, "cancelled", "Stopped" },
};

const ErrorKind *
error_kind(const GError *error)
{
    return &kinds[error->domain == ROWSAY_ERROR ? error->code : ERROR_INTERNAL];
}

gboolean
error_is(const GError *error, ErrorCode code)
{
    return g_error_matches(error, ROWSAY_ERROR, (int)code);
}

gboolean
error_blames_query(const GError *error)
{
    return error_is(error, ERROR_SQL_REFUSED) || error_is(error, ERROR_SQL) ||
           error_is(error, ERROR_SQL_UNKNOWN_NAME) || error_is(error, ERROR_SQL_TIMEOUT) ||
           error_is(error, ERROR_SQL_COSTLY) || error_is(error, ERROR_TOO_LARGE);
}

gboolean
fail_for_seconds(GError **error, guint seconds)
{
    if (error != NULL)
        rowsay_error_get_private(*error)->retry_after = seconds;
    return FALSE;
}

guint
error_retry_after(const GError *error)
{
    return error->domain == ROWSAY_ERROR ? rowsay_error_get_private(error)->retry_after : 0;
}
