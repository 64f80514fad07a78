#include "web/mcp/relay.h"

#include "web/reply.h"
#include "web/routes.h"

#define END_OF_HEAD "\r\n\r\n"

typedef struct {
    const char *unread;
    gsize unread_length;
    GString *written;
} RelayBuffers;

static gsize
read_body(gpointer context, char *bytes, gsize size)
{
    RelayBuffers *buffers = context;
    gsize count = MIN(size, buffers->unread_length);
    memcpy(bytes, buffers->unread, count);
    buffers->unread += count;
    buffers->unread_length -= count;
    return count;
}

static void
write_reply(gpointer context, const char *bytes, gsize size)
{
    g_string_append_len(((RelayBuffers *)context)->written, bytes, (gssize)size);
}

static GStrv
new_variables(const Relay *relay)
{
    const char *const pairs[][2] = { { "REQUEST_METHOD", relay->method },
                                     { "PATH_INFO", relay->path },
                                     { "QUERY_STRING", relay->query },
                                     { "CONTENT_TYPE", MEDIA_JSON },
                                     { "HTTP_TRACEPARENT", relay->traceparent } };
    GStrv variables = g_new0(char *, G_N_ELEMENTS(pairs) + 1);
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        variables[i] = g_strconcat(pairs[i][0], "=", pairs[i][1], NULL);
    return variables;
}

json_object *
relay_to_route(const Request *caller, const Relay *relay, GError **error)
{
    const char *body = relay->body != NULL ? json_text(relay->body) : "";
    g_autoptr(GString) written = g_string_new(NULL);
    g_auto(GStrv) variables = new_variables(relay);
    const Transport transport = { .variables = variables,
                                  .read = read_body,
                                  .write = write_reply,
                                  .context = &(RelayBuffers){ body, strlen(body), written } };
    g_auto(Request) request;
    request_begin(&request, caller->services, &transport);
    request.user = caller->user;
    request.privilege = caller->privilege;
    request.deadline = caller->deadline;
    request.assistant = caller->assistant;

    const Route *route = route_find(&request, error);
    if (route == NULL)
        return NULL;
    if (request.privilege < route->least_privilege)
        return fail_null(error, ERROR_FORBIDDEN, "this user may not do that");
    /* It is kept out of the path, where a slash in it would lead to another route. */
    g_free(request.argument);
    request.argument = g_strdup(relay->argument);
    if (!route_run(&request, route, error))
        return NULL;
    const char *reply = strstr(written->str, END_OF_HEAD) + strlen(END_OF_HEAD);
    return json_parse(reply, strlen(reply), JSON_OWN_DEPTH, error);
}
