/* One HTTP request, from its arrival to its reply. */
#pragma once

#include "base/json.h"
#include "pipeline/pipeline.h"
#include "store/accounts/accounts.h"
#include "web/heartbeat.h"
#include "web/web.h"

#define BODY_MAX_BYTES (1 << 20)
#define UPLOAD_MAX_BYTES (30 << 20)

/*
 * What a user may do in Rowsay itself, in rising order. What they see of a source is set by their role there.
 */
typedef enum { USER_ANYONE, USER_READER, USER_CURATOR, USER_ADMIN } Privilege;

/* How the user was identified. */
typedef enum { CREDENTIAL_NONE, CREDENTIAL_PROXY, CREDENTIAL_SESSION, CREDENTIAL_KEY } Credential;

typedef struct {
    Services *services;
    const Transport *transport;
    const char *method;
    const char *path; /* below the mount prefix, decoded; it starts with a slash */
    char *argument;   /* what the route's ":name" matched, or NULL */
    User user;        /* with no name if nobody has signed in, or auth is none */
    Account *account; /* holds the strings of `user`, or is NULL */
    Credential credential;
    Privilege privilege;
    Deadline deadline;
    gboolean takes_file; /* its route does */
    GString *body;
    json_object *fields;  /* holds the strings that fields_read() hands out */
    GString *headers;     /* added for the reply, or NULL */
    gboolean streaming;   /* the head of an event stream has gone out */
    Heartbeat *heartbeat; /* while it runs, it guards `streaming` and the transport's output */
    /* Set if it is a tool's call (see mcp/relay.h), so that the reply goes to a model. It hears progress. */
    const Listener *assistant;
} Request;

void request_begin(Request *request, Services *services, const Transport *transport);
void request_end(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_end)

/* A CGI variable, or "". It may hold any bytes. */
const char *request_variable(const Request *request, const char *name);

/* Whether the Accept header names `media_type` itself. */
gboolean request_accepts(const Request *request, const char *media_type);

/* Fills in `body`. A body over the limit is left unread. */
gboolean request_read_body(Request *request, GError **error);

/* A parameter of the query string as valid UTF-8, for the caller to free; or NULL. */
char *request_query(const Request *request, const char *name);

/* A parameter that is a whole number, or `fallback` if it is missing or anything else. */
guint request_query_number(const Request *request, const char *name, guint fallback);

/* The mount prefix as it starts a URL, with no closing slash. The caller frees it. */
char *request_prefix(const Request *request);

/*
 * Where the client reaches Rowsay, with no closing slash: `public_url`, or else as the request shows it. NULL
 * if neither tells. The caller frees it.
 */
char *request_public_url(const Request *request);
