/* Requests over HTTP or HTTPS, several at once, on connections that are kept. No redirect is followed. */
#pragma once

#include "base/deadline.h"

typedef struct HttpClient HttpClient;

/* Thread-safe. Make it after fork(). */
HttpClient *http_client_new(void);
void http_client_free(HttpClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpClient, http_client_free)

typedef enum {
    HTTP_ANSWERED,    /* with any status, and the whole body */
    HTTP_UNREACHABLE, /* no connection, or it broke; another try may do better */
    HTTP_REJECTED,    /* a bad URL, header or certificate, or too large a body; another try will not */
    HTTP_TIMED_OUT,
    HTTP_CANCELLED,
} HttpOutcome;

/* For a server with TLS settings of its own, such as a database. It is reached with no proxy. */
typedef struct {
    const char *authority;         /* a file; NULL for the usual ones */
    const char *certificate, *key; /* Rowsay's own files; or NULL */
    gboolean checks_authority, checks_name;
} HttpServer;

typedef struct HttpExchange HttpExchange;
struct HttpExchange {
    /* The caller sets these, and keeps them alive until the exchange has ended. */
    const char *url;
    const GPtrArray *headers; /* char *, each "Name: value" */
    const char *body;         /* to POST; NULL for a GET */
    const char *method;       /* such as "DELETE"; NULL to go by `body` */
    gsize max_bytes;          /* of the response's body */
    gint64 ends_at;           /* on g_get_monotonic_time()'s clock; `receive` may change it */
    /* If set, it takes the body of a 2xx response piece by piece. */
    void (*receive)(HttpExchange *exchange, const char *bytes, gsize length);
    gpointer data;
    const HttpServer *server; /* or NULL */

    /* The client sets these. */
    HttpOutcome outcome;
    const char *problem; /* why it was not answered; never holds any of the URL */
    int status;          /* 0 if none came */
    GString *response;   /* what `receive` did not take; only the start of it unless the status is 2xx */
    struct HttpTransfer *transfer;
};

/* A header of the response, or NULL. It lives until the next call for this exchange. */
const char *http_exchange_header(const HttpExchange *exchange, const char *name);

/* Frees what the client set. The exchange must not be in a batch. */
void http_exchange_clear(HttpExchange *exchange);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HttpExchange, http_exchange_clear)

/* Exchanges that one thread runs side by side. It takes two descriptors, and one for each connection. */
typedef struct HttpBatch HttpBatch;

/* All its exchanges end at `deadline`, if not before. */
HttpBatch *http_batch_open(HttpClient *client, Deadline deadline);

/* Starts the exchange after `delay` seconds. One that has ended may be added again. */
void http_batch_add(HttpBatch *batch, HttpExchange *exchange, double delay);

/* Runs the exchanges until one ends, and returns that one; NULL when none is left. */
HttpExchange *http_batch_next(HttpBatch *batch);

/* Abandons what is left, and keeps the connections for another batch. */
void http_batch_close(HttpBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpBatch, http_batch_close)

/* The seconds that a Retry-After header asks for, as a number or a date; -1 if it is NULL or neither. */
double http_parse_retry_after(const char *value);
