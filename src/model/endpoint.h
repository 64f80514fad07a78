/* Where a request to a model goes, and the secrets that go with it. */
#pragma once

#include "model/protocol.h"

struct Endpoint {
    const ModelSettings *model;
    GUri *base;
    gboolean at_provider;
    char *key; /* or NULL */
    GString *path;
    GString *query;
    GPtrArray *headers; /* char * */
    char *url;          /* may hold credentials: never show it */
};

/* Reads the key anew, so that it can change under a running server. Clear `endpoint` even if this fails. */
gboolean endpoint_init(Endpoint *endpoint, const ModelSettings *model, Task task, GError **error);
void endpoint_clear(Endpoint *endpoint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Endpoint, endpoint_clear)

/* Whether it runs at OpenAI, Azure, Anthropic or Google, whose models all have large contexts. */
gboolean endpoint_is_hosted(const ModelSettings *model);

/* People give either a base URL or a full one, so this takes `suffix` off the path if it is there. */
void endpoint_trim_path(Endpoint *endpoint, const char *suffix);

/* Both add nothing if the value, or the key, is NULL. */
void endpoint_add_header(Endpoint *endpoint, const char *name, const char *value);
void endpoint_add_bearer(Endpoint *endpoint);

/* The scheme, host and port, which are safe to show. The caller frees it. */
char *endpoint_origin(const Endpoint *endpoint);

/* A server's message made fit to show: valid, short, and without any part of the key or the URL's secrets. */
char *endpoint_quote(const Endpoint *endpoint, const char *words);
