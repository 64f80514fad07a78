/* Reading a message of MCP, and answering one that calls no tool. */
#include "web/mcp/mcp.h"

#include "target.h"

#define META                                                                                                 \
    "\"_meta\": {\"io.modelcontextprotocol/clientCapabilities\": {}, "                                       \
    "\"io.modelcontextprotocol/protocolVersion\": "

static const char *const seeds[] = {
    "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"initialize\", \"params\": {\"protocolVersion\": "
    "\"2025-06-18\"}}",
    "{\"jsonrpc\": \"2.0\", \"id\": \"a\\n\", \"method\": \"server/discover\", \"params\": {" META
    "\"2026-07-28\"}}}",
    "{\"jsonrpc\": \"2.0\", \"id\": -7, \"method\": \"tools/list\", \"params\": {" META "\"\\ud800\"}}}",
    "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/cancelled\", \"params\": {\"requestId\": 1}}",
    "[{\"jsonrpc\": \"2.0\", \"id\": null, \"result\": {}}]",
    NULL,
};

static void
check(const char *text, gsize length)
{
    g_auto(McpMessage) message;
    g_autoptr(GError) error = NULL;
    gboolean is_read = mcp_message_read(&message, text, length, &error);
    if (is_read && (!mcp_message_is_request(&message) || mcp_is_slow(&message)))
        return;
    json_object *result = is_read ? mcp_handle(&(Request){ 0 }, &message, (Listener){ 0 }, &error) : NULL;
    require((result == NULL) == (error != NULL), "a result or an error");
    g_autoptr(json_object) response =
        result != NULL ? mcp_response(&message, result) : mcp_error_response(&message, error);
    const char *line = json_text(response);
    g_autoptr(json_object) read_back = json_parse(line, strlen(line), JSON_OWN_DEPTH, NULL);
    require(read_back != NULL && strchr(line, '\n') == NULL, "the response is JSON on one line: %s", line);
    require(json_object_equal(json_get(read_back, "id"), message.id), "it has the request's id: %s", line);
}

const Target target_mcp = { "mcp", seeds, .takes_any_bytes = TRUE, .check = check };
