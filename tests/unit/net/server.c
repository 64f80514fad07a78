#include "server.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "unit.h"

#define LENGTH_HEADER "Content-Length: "

typedef struct {
    Server server;
    GStrv script;
    int listener;
} Listener;

static char *
read_request(FILE *in)
{
    g_autoptr(GString) request = g_string_new(NULL);
    char line[1024] = "";
    gsize length = 0;
    while (strcmp(line, "\r\n") != 0) {
        if (fgets(line, sizeof line, in) == NULL)
            return NULL;
        if (g_str_has_prefix(line, LENGTH_HEADER))
            length = strtoul(line + strlen(LENGTH_HEADER), NULL, 10);
        g_string_append(request, line);
    }
    g_autofree char *body = g_malloc0(length + 1);
    return fread(body, 1, length, in) == length ? g_strconcat(request->str, body, NULL) : NULL;
}

/* Says whether the connection can go on. */
static gboolean
respond(int fd, const char *response)
{
    const char *gap = strstr(response, "\r\n\r\n");
    if (gap == NULL)
        return strcmp(response, "hang") == 0;
    gboolean has_length = strstr(response, LENGTH_HEADER) != NULL;
    g_autofree char *text = has_length
                                ? g_strconcat("HTTP/1.1 ", response, NULL)
                                : g_strdup_printf("HTTP/1.1 %.*s\r\n" LENGTH_HEADER "%zu%s",
                                                  (int)(gap - response), response, strlen(gap + 4), gap);
    return send(fd, text, strlen(text), MSG_NOSIGNAL) > 0 && !has_length;
}

static void start_thread(Listener *listener);

static void *
serve_connection(void *data)
{
    Listener *listener = data;
    Server *server = &listener->server;
    FILE *in = fdopen(accept(listener->listener, NULL, NULL), "r");
    server->connections++;
    start_thread(listener);
    for (char *request = NULL; (request = read_request(in)) != NULL;) {
        guint number = server->requests++;
        if (number < G_N_ELEMENTS(server->received))
            server->received[number] = request;
        else
            g_free(request);
        if (!respond(fileno(in), listener->script[MIN(number, g_strv_length(listener->script) - 1)]))
            break;
    }
    fclose(in);
    return NULL;
}

static void
start_thread(Listener *listener)
{
    pthread_t thread;
    pthread_create(&thread, NULL, serve_connection, listener);
    pthread_detach(thread);
}

Server *
server_start(const char *const *script)
{
    Listener *listener = g_new0(Listener, 1);
    struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
    socklen_t size = sizeof address;
    listener->script = g_strdupv((GStrv)script);
    listener->listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert(bind(listener->listener, (struct sockaddr *)&address, size) == 0 &&
              listen(listener->listener, SOMAXCONN) == 0 &&
              getsockname(listener->listener, (struct sockaddr *)&address, &size) == 0);
    listener->server.url = g_strdup_printf("http://127.0.0.1:%d", ntohs(address.sin_port));
    g_setenv("no_proxy", "127.0.0.1", TRUE);
    start_thread(listener);
    return &listener->server;
}
