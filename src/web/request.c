#include "web/request.h"

#include "base/regex.h"

#define READ_BYTES 4096

void
request_begin(Request *request, Services *services, const Transport *transport)
{
    *request = (Request){ .services = services,
                          .transport = transport,
                          .deadline = { .at = G_MAXINT64, .client_fd = transport->client_fd } };
    request->method = request_variable(request, "REQUEST_METHOD");
    request->path = request_variable(request, "PATH_INFO");
    if (*request->path == '\0')
        request->path = "/";
}

void
request_end(Request *request)
{
    g_free(request->argument);
    g_clear_pointer(&request->account, account_free);
    json_object_put(request->fields);
    if (request->body != NULL)
        g_string_free(request->body, TRUE);
    if (request->headers != NULL)
        g_string_free(request->headers, TRUE);
}

/* nginx sends a variable twice when a site overrides a stock one, such as REMOTE_USER: the last counts. */
const char *
request_variable(const Request *request, const char *name)
{
    gsize length = strlen(name);
    const char *value = "";
    for (char **variable = request->transport->variables; *variable != NULL; variable++) {
        if (**variable == *name && strncmp(*variable, name, length) == 0 && (*variable)[length] == '=')
            value = *variable + length + 1;
    }
    return value;
}

gboolean
request_accepts(const Request *request, const char *media_type)
{
    return strcasestr(request_variable(request, "HTTP_ACCEPT"), media_type) != NULL;
}

gboolean
request_read_body(Request *request, GError **error)
{
    const Transport *transport = request->transport;
    guint64 declared = g_ascii_strtoull(request_variable(request, "CONTENT_LENGTH"), NULL, 10);
    GString *body = request->body = g_string_new(NULL);
    guint limit = request->takes_file ? UPLOAD_MAX_BYTES : BODY_MAX_BYTES;
    char bytes[READ_BYTES];
    for (gsize count = sizeof bytes; count == sizeof bytes && MAX(declared, body->len) <= limit;) {
        count = transport->read(transport->context, bytes, sizeof bytes);
        g_string_append_len(body, bytes, (gssize)count);
    }
    if (MAX(declared, body->len) > limit)
        return fail_with(error, ERROR_TOO_LARGE, "the body is larger than the limit of %u MB", limit >> 20);
    if (body->len < declared)
        return fail_with(error, ERROR_BAD_REQUEST, "the body ends before its Content-Length");
    return TRUE;
}

/*
 * Parsed pair by pair, so that one malformed parameter, as trackers add to links, does not spoil the others.
 */
char *
request_query(const Request *request, const char *name)
{
    g_auto(GStrv) pairs = g_strsplit(request_variable(request, "QUERY_STRING"), "&", -1);
    for (char **pair = pairs; *pair != NULL; pair++) {
        GUriParamsIter reader;
        g_autofree char *key = NULL;
        g_autofree char *value = NULL;
        g_uri_params_iter_init(&reader, *pair, -1, "&", G_URI_PARAMS_WWW_FORM);
        if (g_uri_params_iter_next(&reader, &key, &value, NULL) && g_str_equal(key, name) && *value != '\0')
            return g_steal_pointer(&value);
    }
    return NULL;
}

guint
request_query_number(const Request *request, const char *name, guint fallback)
{
    g_autofree char *text = request_query(request, name);
    guint64 number = fallback;
    if (text != NULL)
        g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &number, NULL);
    return (guint)number;
}

char *
request_prefix(const Request *request)
{
    /* Rebuilt from its segments, so that it can never read as //another.host. */
    g_auto(GStrv) segments = g_strsplit(request_variable(request, "SCRIPT_NAME"), "/", -1);
    GString *prefix = g_string_new(NULL);
    for (char **segment = segments; *segment != NULL; segment++) {
        if (**segment != '\0')
            g_string_append_uri_escaped(g_string_append_c(prefix, '/'), *segment, NULL, FALSE);
    }
    return g_string_free(prefix, FALSE);
}

/* The headers may lie, but the URL goes only to whoever sent them. */
char *
request_public_url(const Request *request)
{
    static Regex host_and_port = REGEX("\\A[\\w.:\\[\\]-]+\\z");
    const char *stated = request->services->settings->server.public_url;
    const char *host = request_variable(request, "HTTP_HOST");
    if (stated != NULL || !g_str_is_ascii(host) || !regex_matches(&host_and_port, host))
        return g_strdup(stated);
    gboolean is_https = g_ascii_strcasecmp(request_variable(request, "HTTPS"), "on") == 0 ||
                        g_str_equal(request_variable(request, "HTTP_X_FORWARDED_PROTO"), "https");
    g_autofree char *prefix = request_prefix(request);
    return g_strconcat(is_https ? "https://" : "http://", host, prefix, NULL);
}
