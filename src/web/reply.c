#include "web/reply.h"

#define CONTENT_SECURITY_POLICY                                                                              \
    "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; connect-src 'self'; "          \
    "form-action 'self'; base-uri 'none'; frame-ancestors 'self'"

#define LOCATION_MAX_BYTES 3000 /* nginx answers 502 to a head of over 4 KB */

static const struct {
    int status;
    const char *line;
} status_lines[] = {
    { 200, "200 OK" },
    { 201, "201 Created" },
    { 202, "202 Accepted" },
    { 204, "204 No Content" },
    { 303, "303 See Other" },
    { 304, "304 Not Modified" },
    { 400, "400 Bad Request" },
    { 401, "401 Unauthorized" },
    { 403, "403 Forbidden" },
    { 404, "404 Not Found" },
    { 405, "405 Method Not Allowed" },
    { 409, "409 Conflict" },
    { 413, "413 Content Too Large" },
    { 422, "422 Unprocessable Content" },
    { 429, "429 Too Many Requests" },
    { 502, "502 Bad Gateway" },
    { 503, "503 Service Unavailable" },
    { 504, "504 Gateway Timeout" },
};

static const char *
status_line(int status)
{
    for (gsize i = 0; i < G_N_ELEMENTS(status_lines); i++) {
        if (status_lines[i].status == status)
            return status_lines[i].line;
    }
    return "500 Internal Server Error";
}

static void
put(const Request *request, const char *text)
{
    request->transport->write(request->transport->context, text, strlen(text));
}

static void
put_line(const Request *request, const char *name, const char *value, const char *end)
{
    put(request, name);
    put(request, ": ");
    put(request, value);
    put(request, end);
}

/* All of the head but the empty line that ends it. */
static void
put_headers(const Request *request, int status, const char *media_type)
{
    const char *added = request->headers == NULL ? "" : request->headers->str;
    put_line(request, "Status", status_line(status), "\r\n");
    put_line(request, "Content-Type", media_type, "\r\nX-Content-Type-Options: nosniff\r\n");
    if (strstr(added, "Cache-Control:") == NULL)
        put(request, "Cache-Control: no-store\r\n");
    put(request, added);
}

void
reply_add_header(Request *request, const char *name, const char *value)
{
    if (request->headers == NULL)
        request->headers = g_string_new(NULL);
    g_string_append_printf(request->headers, "%s: %s\r\n", name, value);
}

void
reply_add_browser_policy(Request *request)
{
    reply_add_header(request, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    /* With no-referrer, a browser would send Rowsay's own forms with "Origin: null". */
    reply_add_header(request, "Referrer-Policy", "same-origin");
}

void
reply_send(Request *request, int status, const char *media_type, const char *body, gsize length)
{
    char digits[24];
    g_snprintf(digits, sizeof digits, "%zu", length);
    put_headers(request, status, media_type);
    put_line(request, "Content-Length", digits, "\r\n\r\n");
    if (status != 304)
        reply_write(request, body, length);
}

void
reply_json(Request *request, int status, json_object *value)
{
    const char *text = json_text(value);
    reply_send(request, status, status < 400 ? MEDIA_JSON : "application/problem+json", text, strlen(text));
}

gboolean
reply_result(Request *request, int status, json_object *value)
{
    if (value == NULL)
        return FALSE;
    reply_json(request, status, value);
    json_object_put(value);
    return TRUE;
}

gboolean
reply_list(Request *request, const char *name, json_object *items)
{
    if (items == NULL)
        return FALSE;
    json_object *list = json_object_new_object();
    json_set(list, name, items);
    return reply_result(request, 200, list);
}

void
reply_no_content(Request *request)
{
    put_headers(request, 204, MEDIA_JSON);
    put(request, "\r\n");
}

void
reply_redirect(Request *request, const char *format, ...)
{
    g_autofree char *prefix = request_prefix(request);
    g_autoptr(GString) location = g_string_new(prefix);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /*
     * Exactly one leading slash, since "//" would name another host. The escaping also keeps line ends out of
     * the header.
     */
    g_string_append_uri_escaped(g_string_append_c(location, '/'), path + strspn(path, "/"), "/?&=#%+:,",
                                FALSE);
    if (location->len > LOCATION_MAX_BYTES)
        g_string_printf(location, "%s/", prefix);
    reply_add_header(request, "Location", location->str);
    reply_send(request, 303, "text/plain", "", 0);
}

void
reply_begin_download(Request *request, const char *media_type, const char *file_name)
{
    g_autofree char *plain =
        g_strcanon(g_strdup(file_name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
    g_autofree char *escaped = g_uri_escape_string(file_name, NULL, FALSE);
    g_autofree char *disposition =
        g_strdup_printf("attachment; filename=\"%s\"; filename*=UTF-8''%s", plain, escaped);
    reply_add_header(request, "Content-Disposition", disposition);
    put_headers(request, 200, media_type);
    put(request, "\r\n");
}

void
reply_write(Request *request, const char *bytes, gsize length)
{
    if (!g_str_equal(request->method, "HEAD"))
        request->transport->write(request->transport->context, bytes, length);
}

static void
begin_stream(Request *request)
{
    if (request->streaming)
        return;
    put_headers(request, 200, MEDIA_EVENTS);
    put(request, "X-Accel-Buffering: no\r\n\r\n");
    request->streaming = TRUE;
}

/* A line that starts with a colon is a comment, which clients skip. */
static void
send_heartbeat(gpointer data)
{
    Request *request = data;
    begin_stream(request);
    put(request, ": heartbeat\n\n");
    request->transport->flush(request->transport->context);
}

void
reply_start_heartbeat(Request *request)
{
    request->heartbeat =
        heartbeat_start(request->services->settings->server.heartbeat, send_heartbeat, request);
}

void
reply_stop_heartbeat(Request *request)
{
    g_clear_pointer(&request->heartbeat, heartbeat_stop);
}

void
reply_event(Request *request, const char *event, const char *data)
{
    heartbeat_lock(request->heartbeat);
    begin_stream(request);
    put_line(request, "event", event, "\n");
    put_line(request, "data", data, "\n\n");
    request->transport->flush(request->transport->context);
    heartbeat_unlock(request->heartbeat);
}

void
reply_problem(Request *request, const ErrorKind *kind, const char *detail)
{
    g_autofree char *type = g_strconcat("urn:rowsay:problem:", kind->code, NULL);
    g_autoptr(json_object) problem = json_object_new_object();
    json_set_string(problem, "type", type);
    json_set_string(problem, "title", kind->title);
    json_set_int(problem, "status", kind->status);
    json_set_string(problem, "code", kind->code);
    json_set_string(problem, "detail", detail);
    if (request->streaming)
        reply_event(request, "error", json_text(problem));
    else
        reply_json(request, kind->status, problem);
}
