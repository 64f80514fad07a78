/* Rowsay's one error domain. A message names the cause, says what to do, and holds no secret. */
#pragma once

#include <glib.h>

#define ROWSAY_ERROR (rowsay_error_quark())
GQuark rowsay_error_quark(void);

typedef enum {
    ERROR_INTERNAL,
    ERROR_SETTINGS,
    ERROR_BAD_REQUEST,
    ERROR_UNAUTHORIZED,
    ERROR_FORBIDDEN,
    ERROR_NOT_FOUND,
    ERROR_METHOD,
    ERROR_CONFLICT,
    ERROR_TOO_LARGE,
    ERROR_ENCODING,         /* a file is not in the encoding that it was read in */
    ERROR_DAY_OR_MONTH,     /* its dates fit either order of day and month */
    ERROR_SQL_REFUSED,      /* the guard objects: it is not a plain read */
    ERROR_SQL,              /* bad syntax, or the engine rejected the query */
    ERROR_SQL_UNKNOWN_NAME, /* no such table or column: the schema may have changed */
    ERROR_SQL_TIMEOUT,
    ERROR_SQL_COSTLY, /* the engine's estimate says that it would time out, so it was cut short */
    ERROR_RATE_LIMITED,
    ERROR_SOURCE,        /* the database cannot be reached or read */
    ERROR_MODEL,         /* the call failed, after its retries */
    ERROR_MODEL_REPLY,   /* the call went through, but the reply was cut, filtered or refused */
    ERROR_MODEL_CONTEXT, /* the prompt is larger than the model takes */
    ERROR_MODEL_TIMEOUT,
    ERROR_STORE, /* Rowsay's own state cannot be read or written */
    ERROR_HOOK,  /* a webhook's receiver did not accept it */
    ERROR_BUSY,
    ERROR_CANCELLED, /* the client has hung up */
} ErrorCode;

/* How an error is reported over HTTP, in a JSON problem document. */
typedef struct {
    int status;
    const char *code;
    const char *title;
} ErrorKind;

/* Errors of other domains count as ERROR_INTERNAL. */
const ErrorKind *error_kind(const GError *error);

/* FALSE for NULL. */
gboolean error_is(const GError *error, ErrorCode code);

/* Whether other SQL might succeed where this failed. */
gboolean error_blames_query(const GError *error);

/* Sets `error` and evaluates to FALSE, so that a function can `return fail_with(error, …)`. */
#define fail_with(error, code, ...) (g_set_error((error), ROWSAY_ERROR, (code), __VA_ARGS__), FALSE)

/* The same for a function that returns a pointer. */
#define fail_null(error, code, ...) (g_set_error((error), ROWSAY_ERROR, (code), __VA_ARGS__), NULL)

/*
 * Adds to the error that was just set, if any, how many seconds to wait before trying again. Copies of the
 * error keep that. Returns FALSE.
 */
gboolean fail_for_seconds(GError **error, guint seconds);

/* The seconds that fail_for_seconds() added, or 0. */
guint error_retry_after(const GError *error);
