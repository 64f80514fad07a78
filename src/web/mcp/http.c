/* MCP's Streamable HTTP transport: one message in each POST, and no sessions. */
#include "web/mcp/mcp.h"
#include "web/reply.h"
#include "web/routes.h"

#define ENCODED_START "=?base64?"
#define ENCODED_END "?="

static char *
host_of(const char *url)
{
    char *host = NULL;
    if (url != NULL)
        g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL);
    return host;
}

/*
 * The dispatcher has compared Origin with Host. A page whose name is made to resolve to this machine (DNS
 * rebinding) passes that test. It has no credentials, so only `auth = none` needs this further one.
 */
static gboolean
check_origin(const Request *request, GError **error)
{
    static const char *const loopback[] = { "localhost", "127.0.0.1", "::1", NULL };
    const ServerSettings *server = &request->services->settings->server;
    const char *origin = request_variable(request, "HTTP_ORIGIN");
    if (*origin == '\0' || server->auth != AUTH_NONE)
        return TRUE;
    g_autofree char *theirs = host_of(origin);
    g_autofree char *own = host_of(server->public_url);
    if (theirs != NULL &&
        (text_choice(theirs, loopback) >= 0 || (own != NULL && g_ascii_strcasecmp(own, theirs) == 0)))
        return TRUE;
    return fail_with(error, ERROR_FORBIDDEN,
                     "with auth = none, only a page on localhost or at public_url may send this");
}

static gboolean
name_header_is(const char *header, const char *name)
{
    g_autofree char *base64 = g_base64_encode((const guchar *)name, strlen(name));
    g_autofree char *encoded = g_strconcat(ENCODED_START, base64, ENCODED_END, NULL);
    return g_str_equal(header, name) || g_str_equal(header, encoded);
}

/*
 * A gateway may go by the headers, so they must say what the body does. Older clients need not send them, and
 * name their revision only there.
 */
static gboolean
check_headers(const Request *request, McpMessage *message, GError **error)
{
    const char *revision = request_variable(request, "HTTP_MCP_PROTOCOL_VERSION");
    const char *method = request_variable(request, "HTTP_MCP_METHOD");
    const char *name = request_variable(request, "HTTP_MCP_NAME");
    const char *tool = mcp_is_slow(message) ? json_get_string(message->params, "name") : NULL;
    gboolean required = message->revision != NULL;
    if (required && !g_str_equal(revision, message->revision))
        return mcp_fail(
            error, MCP_HEADER_MISMATCH,
            "the header MCP-Protocol-Version must be the protocol version in the body's \"_meta\"");
    if ((required || *method != '\0') && !g_str_equal(method, message->method))
        return mcp_fail(error, MCP_HEADER_MISMATCH, "the header Mcp-Method must be the body's \"method\"");
    if (tool != NULL && (required || *name != '\0') && !name_header_is(name, tool))
        return mcp_fail(error, MCP_HEADER_MISMATCH,
                        "the header Mcp-Name must be the tool's \"name\" in the body");
    if (required || *revision == '\0' || g_strv_contains(mcp_revisions + 1, revision))
        return TRUE;
    message->revision = revision;
    return mcp_message_check_revision(message, error);
}

static int
status_of(const McpMessage *message, const GError *failure)
{
    if (failure->code != MCP_UNKNOWN_METHOD && failure->code != MCP_INVALID_PARAMS)
        return 400;
    /* To an older client, a 404 means that its session has ended. */
    if (message->revision == NULL && g_strcmp0(message->method, "server/discover") != 0)
        return 200;
    return failure->code == MCP_UNKNOWN_METHOD ? 404 : 400;
}

static void
send_event(gpointer request, const char *event, const char *data)
{
    reply_event(request, event, data);
}

/* The reply becomes a stream only once there is progress to tell, or a long silence. */
static json_object *
handle(Request *request, const McpMessage *message, GError **error)
{
    gboolean may_stream = mcp_is_slow(message) && request_accepts(request, MEDIA_EVENTS);
    const Request caller = *request;
    if (may_stream)
        reply_start_heartbeat(request);
    json_object *result =
        mcp_handle(&caller, message, (Listener){ may_stream ? send_event : NULL, request }, error);
    reply_stop_heartbeat(request);
    return result;
}

gboolean
api_mcp(Request *request, GError **error)
{
    if (!check_origin(request, error))
        return FALSE;
    g_auto(McpMessage) message;
    g_autoptr(GError) failure = NULL;
    gboolean is_read = mcp_message_read(&message, request->body->str, request->body->len, &failure);
    if (is_read && !mcp_message_is_request(&message)) {
        reply_send(request, 202, MEDIA_JSON, "", 0);
        return TRUE;
    }
    json_object *result =
        is_read && check_headers(request, &message, &failure) ? handle(request, &message, &failure) : NULL;
    g_autoptr(json_object) response =
        result != NULL ? mcp_response(&message, result) : mcp_error_response(&message, failure);
    const char *text = json_text(response);
    if (request->streaming)
        reply_event(request, "message", text);
    else
        reply_send(request, result != NULL ? 200 : status_of(&message, failure), MEDIA_JSON, text,
                   strlen(text));
    return TRUE;
}
