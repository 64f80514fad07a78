/*
 * Runs a route of the API within this process, for a tool. So a tool has the rights, the limits and the audit
 * of its route, by the same code.
 */
#pragma once

#include "web/request.h"

typedef struct {
    const char *method;
    const char *path;     /* as the route table has it */
    const char *argument; /* for the path's ":name", or NULL */
    const char *query;    /* the query string, or NULL */
    json_object *body;    /* or NULL */
    const char *traceparent;
} Relay;

/* The route's reply, for the caller to free. It fails as the route does. `caller` has its `assistant` set. */
json_object *relay_to_route(const Request *caller, const Relay *relay, GError **error);
