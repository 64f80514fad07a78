/*
 * The Model Context Protocol, by which assistants call Rowsay: see docs/api.md. It keeps no state, so
 * any worker can take any request. http.c and cli/mcp.c are its two transports.
 */
#pragma once

#include "web/mcp/message.h"
#include "web/request.h"

/*
 * The result of the request `message`, for the caller to free; or NULL with an MCP_ERROR. `caller` gives the
 * user and the deadline. `progress` is handed each notification, as the event "message", if it has a
 * `notify`.
 */
json_object *mcp_handle(const Request *caller, const McpMessage *message, Listener progress, GError **error);

/* Whether it may wait on a database or a model. */
gboolean mcp_is_slow(const McpMessage *message);
