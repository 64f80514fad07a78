/* MCP's messages, which are those of JSON-RPC 2.0, and its revisions. */
#pragma once

#include "base/json.h"

/* Each of its requests names it. The earlier revisions agree on one with `initialize`. */
#define MCP_REVISION "2026-07-28"

/* The revisions that Rowsay speaks, the newest first, and then NULL. */
extern const char *const mcp_revisions[];

/* An error of the protocol, with JSON-RPC's code. A tool that fails gives a result instead. */
#define MCP_ERROR (mcp_error_quark())
GQuark mcp_error_quark(void);

typedef enum {
    MCP_PARSE_ERROR = -32700,
    MCP_INVALID_REQUEST = -32600,
    MCP_UNKNOWN_METHOD = -32601,
    MCP_INVALID_PARAMS = -32602,
    MCP_INTERNAL_ERROR = -32603,
    MCP_HEADER_MISMATCH = -32020,
    MCP_UNKNOWN_REVISION = -32022,
} McpErrorCode;

#define mcp_fail(error, code, ...) (g_set_error((error), MCP_ERROR, (code), __VA_ARGS__), FALSE)

/* All point into `root`, and any may be NULL. */
typedef struct {
    json_object *root;
    json_object *id;
    const char *method;
    json_object *params;
    json_object *meta;
    const char *revision; /* NULL from an older client */
} McpMessage;

/* Fills in as much as it can read, so that an error can carry the message's id. */
gboolean mcp_message_read(McpMessage *message, const char *text, gsize length, GError **error);
void mcp_message_clear(McpMessage *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(McpMessage, mcp_message_clear)

/* Only a request gets a response. */
gboolean mcp_message_is_request(const McpMessage *message);

/* Fails if it names a revision that Rowsay does not speak, or lacks what its revision requires. */
gboolean mcp_message_check_revision(const McpMessage *message, GError **error);

/* Each makes a message for the caller to free. They take `result` and `params`. */
json_object *mcp_response(const McpMessage *request, json_object *result);
json_object *mcp_error_response(const McpMessage *request, const GError *error);
json_object *mcp_notification(const char *method, json_object *params);

/* Sets `key` to the list of revisions. */
void mcp_set_revisions(json_object *object, const char *key);
