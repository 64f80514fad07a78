/* The tools, each of which runs a route of the API. static/mcp.json describes them to assistants. */
#pragma once

#include "web/mcp/message.h"
#include "web/request.h"

/*
 * The result of a `tools/call`, for the caller to free. If the tool fails, the result says so and how to mend
 * the call. It is NULL, with an MCP_ERROR, only if the message is malformed or names no tool.
 */
json_object *tools_call(const Request *caller, const McpMessage *message, GError **error);
