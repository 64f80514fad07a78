#include "web/mcp/mcp.h"

#include "base/assets.h"
#include "config.h"
#include "web/mcp/tools.h"

#define NAME_SHOWN_CHARS 60
/* The tools and the instructions change only with the program, and are the same for every user. */
#define CACHE_MS 3600000

typedef struct {
    const Request *caller;
    const McpMessage *message;
    Listener progress;
    guint stages; /* begun so far */
} McpCall;

/* Copies "instructions" or "tools" from static/mcp.json. */
static void
set_described(json_object *result, const char *key)
{
    const Asset *asset = asset_find("static/mcp.json");
    g_autoptr(json_object) described = json_parse(asset->bytes, asset->size, JSON_OWN_DEPTH, NULL);
    json_set(result, key, json_object_get(json_get(described, key)));
}

static void
set_identity(json_object *object, const char *key)
{
    json_object *identity = json_add_object(object, key);
    json_set_string(identity, "name", "rowsay");
    json_set_string(identity, "title", "Rowsay");
    json_set_string(identity, "version", PACKAGE_VERSION);
}

static void
allow_caching(const McpCall *call, json_object *result)
{
    if (call->message->revision == NULL)
        return;
    json_set_int(result, "ttlMs", CACHE_MS);
    json_set_string(result, "cacheScope", "public");
}

static json_object *
new_greeting(void)
{
    json_object *result = json_object_new_object();
    json_add_object(json_add_object(result, "capabilities"), "tools");
    set_described(result, "instructions");
    return result;
}

static json_object *
discover(McpCall *call, G_GNUC_UNUSED GError **error)
{
    json_object *result = new_greeting();
    mcp_set_revisions(result, "supportedVersions");
    allow_caching(call, result);
    return result;
}

static json_object *
initialize(McpCall *call, GError **error)
{
    const char *const *older = mcp_revisions + 1;
    const char *wanted = json_get_string(call->message->params, "protocolVersion");
    if (wanted == NULL) {
        g_set_error(error, MCP_ERROR, MCP_INVALID_PARAMS, "\"protocolVersion\" must be a string");
        return NULL;
    }
    json_object *result = new_greeting();
    json_set_string(result, "protocolVersion", g_strv_contains(older, wanted) ? wanted : older[0]);
    set_identity(result, "serverInfo");
    return result;
}

static json_object *
ping(G_GNUC_UNUSED McpCall *call, G_GNUC_UNUSED GError **error)
{
    return json_object_new_object();
}

static json_object *
list_tools(McpCall *call, GError **error)
{
    if (json_get(call->message->params, "cursor") != NULL) {
        g_set_error(error, MCP_ERROR, MCP_INVALID_PARAMS, "there is no such cursor: the list has one page");
        return NULL;
    }
    json_object *result = json_object_new_object();
    set_described(result, "tools");
    allow_caching(call, result);
    return result;
}

/* The token by which it asks to be told of progress, or NULL. */
static json_object *
progress_token(const McpMessage *message)
{
    json_object *token = json_get(message->meta, "progressToken");
    return json_object_is_type(token, json_type_string) || json_object_is_type(token, json_type_int) ? token
                                                                                                     : NULL;
}

/* Only the stages' names go out: the pipeline's other events hold rows. */
static void
tell_progress(gpointer context, const char *event, const char *data)
{
    McpCall *call = context;
    g_autoptr(json_object) stage =
        g_str_equal(event, "stage") ? json_parse(data, strlen(data), JSON_OWN_DEPTH, NULL) : NULL;
    if (g_strcmp0(json_get_string(stage, "state"), "started") != 0)
        return;
    json_object *params = json_object_new_object();
    json_set(params, "progressToken", json_object_get(progress_token(call->message)));
    json_set_int(params, "progress", ++call->stages);
    json_set_string(params, "message", json_get_string(stage, "stage"));
    g_autoptr(json_object) notification = mcp_notification("notifications/progress", params);
    call->progress.notify(call->progress.context, "message", json_text(notification));
}

static json_object *
call_tool(McpCall *call, GError **error)
{
    gboolean tells = call->progress.notify != NULL && progress_token(call->message) != NULL;
    const Listener listener = { tells ? tell_progress : NULL, call };
    Request caller = *call->caller;
    caller.assistant = &listener;
    return tools_call(&caller, call->message, error);
}

static const struct {
    const char *name;
    json_object *(*handle)(McpCall *call, GError **error);
    gboolean is_withdrawn; /* from the current revision */
} methods[] = {
    { "server/discover", discover },    { "tools/list", list_tools }, { "tools/call", call_tool },
    { "initialize", initialize, TRUE }, { "ping", ping, TRUE },
};

json_object *
mcp_handle(const Request *caller, const McpMessage *message, Listener progress, GError **error)
{
    if (!mcp_message_check_revision(message, error))
        return NULL;
    gboolean is_current = g_strcmp0(message->revision, MCP_REVISION) == 0;
    for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
        if (!g_str_equal(methods[i].name, message->method) || (is_current && methods[i].is_withdrawn))
            continue;
        json_object *result = methods[i].handle(&(McpCall){ caller, message, progress }, error);
        if (result != NULL && message->revision != NULL) {
            json_set_string(result, "resultType", "complete");
            set_identity(json_add_object(result, "_meta"), "io.modelcontextprotocol/serverInfo");
        }
        return result;
    }
    g_autofree char *valid = g_utf8_make_valid(message->method, -1);
    g_autofree char *shown = text_shorten(valid, NAME_SHOWN_CHARS);
    g_set_error(error, MCP_ERROR, MCP_UNKNOWN_METHOD, "there is no method \"%s\"; Rowsay has only tools",
                shown);
    return NULL;
}

gboolean
mcp_is_slow(const McpMessage *message)
{
    return g_strcmp0(message->method, "tools/call") == 0;
}
