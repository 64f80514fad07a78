#include "web/mcp/message.h"

#define META_REVISION "io.modelcontextprotocol/protocolVersion"
#define META_CAPABILITIES "io.modelcontextprotocol/clientCapabilities"

const char *const mcp_revisions[] = { MCP_REVISION, "2025-11-25", "2025-06-18",
                                      "2025-03-26", "2024-11-05", NULL };

G_DEFINE_QUARK(rowsay_mcp_error, mcp_error)

static gboolean
has_member(json_object *object, const char *key)
{
    return json_object_object_get_ex(object, key, NULL);
}

static gboolean
read_members(McpMessage *message, GError **error)
{
    json_object *root = message->root;
    json_object *id = json_get(root, "id");
    if (json_object_is_type(id, json_type_string) || json_object_is_type(id, json_type_int))
        message->id = id;
    if (g_strcmp0(json_get_string(root, "jsonrpc"), "2.0") != 0)
        return mcp_fail(error, MCP_INVALID_REQUEST, "\"jsonrpc\" must be \"2.0\"");
    if (!has_member(root, "method") && (has_member(root, "result") || has_member(root, "error")))
        return TRUE;
    if (has_member(root, "id") && message->id == NULL)
        return mcp_fail(error, MCP_INVALID_REQUEST, "\"id\" must be a string or a whole number");
    message->method = json_get_string(root, "method");
    if (message->method == NULL)
        return mcp_fail(error, MCP_INVALID_REQUEST, "\"method\" must be a string");
    message->params = json_get(root, "params");
    if (message->params != NULL && !json_object_is_type(message->params, json_type_object))
        return mcp_fail(error, MCP_INVALID_REQUEST, "\"params\" must be an object");
    message->meta = json_get(message->params, "_meta");
    message->revision = json_get_string(message->meta, META_REVISION);
    return TRUE;
}

gboolean
mcp_message_read(McpMessage *message, const char *text, gsize length, GError **error)
{
    g_autoptr(GError) failure = NULL;
    *message = (McpMessage){ json_parse(text, length, JSON_OWN_DEPTH, &failure) };
    if (message->root == NULL)
        return mcp_fail(error, MCP_PARSE_ERROR, "%s", failure->message);
    if (!json_object_is_type(message->root, json_type_object))
        return mcp_fail(error, MCP_INVALID_REQUEST,
                        "send one message, as a JSON object: batches are not taken");
    return read_members(message, error);
}

void
mcp_message_clear(McpMessage *message)
{
    json_object_put(message->root);
}

gboolean
mcp_message_is_request(const McpMessage *message)
{
    return message->id != NULL && message->method != NULL;
}

gboolean
mcp_message_check_revision(const McpMessage *message, GError **error)
{
    gboolean is_current = message->revision != NULL || has_member(message->meta, META_REVISION) ||
                          g_str_equal(message->method, "server/discover");
    if (!is_current)
        return TRUE;
    if (message->revision != NULL && !g_strv_contains(mcp_revisions, message->revision))
        return mcp_fail(error, MCP_UNKNOWN_REVISION, "Unsupported protocol version");
    if (message->revision == NULL ||
        !json_object_is_type(json_get(message->meta, META_CAPABILITIES), json_type_object))
        return mcp_fail(error, MCP_INVALID_PARAMS,
                        "\"_meta\" needs the string \"" META_REVISION "\" and the object \"" META_CAPABILITIES
                        "\"");
    return TRUE;
}

static json_object *
new_message(json_object *id)
{
    json_object *message = json_object_new_object();
    json_set_string(message, "jsonrpc", "2.0");
    if (id != NULL)
        json_set(message, "id", json_object_get(id));
    return message;
}

json_object *
mcp_response(const McpMessage *request, json_object *result)
{
    json_object *response = new_message(request->id);
    json_set(response, "result", result);
    return response;
}

void
mcp_set_revisions(json_object *object, const char *key)
{
    json_object *list = json_add_array(object, key);
    for (const char *const *revision = mcp_revisions; *revision != NULL; revision++)
        json_push_string(list, *revision);
}

json_object *
mcp_error_response(const McpMessage *request, const GError *error)
{
    json_object *response = new_message(request->id);
    json_object *failure = json_add_object(response, "error");
    g_autofree char *text = g_utf8_make_valid(error->message, -1);
    json_set_int(failure, "code", error->code);
    json_set_string(failure, "message", text);
    if (error->code == MCP_UNKNOWN_REVISION) {
        json_object *data = json_add_object(failure, "data");
        g_autofree char *requested = g_utf8_make_valid(request->revision, -1);
        mcp_set_revisions(data, "supported");
        json_set_string(data, "requested", requested);
    }
    return response;
}

json_object *
mcp_notification(const char *method, json_object *params)
{
    json_object *notification = new_message(NULL);
    json_set_string(notification, "method", method);
    json_set(notification, "params", params);
    return notification;
}
