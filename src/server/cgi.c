/* Serves a single request as a plain CGI program. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/server.h"
#include "web/web.h"

/* A web server need not close standard input after the body, so only CONTENT_LENGTH ends it. */
static gsize
read_body(gpointer context, char *bytes, gsize size)
{
    guint64 *left = context;
    gsize count = fread(bytes, 1, MIN(size, *left), stdin);
    *left -= count;
    return count;
}

static void
write_reply(G_GNUC_UNUSED gpointer context, const char *bytes, gsize size)
{
    fwrite(bytes, 1, size, stdout);
}

static void
flush_reply(G_GNUC_UNUSED gpointer context)
{
    fflush(stdout);
}

gboolean
cgi_requested(void)
{
    return g_getenv("GATEWAY_INTERFACE") != NULL && g_getenv("REQUEST_METHOD") != NULL;
}

int
cgi_run(void)
{
    const char *length = g_getenv("CONTENT_LENGTH");
    guint64 left = length == NULL ? 0 : g_ascii_strtoull(length, NULL, 10);
    Transport transport = { .variables = environ,
                            .client_fd = -1,
                            .read = read_body,
                            .write = write_reply,
                            .flush = flush_reply,
                            .context = &left };

    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_load(NULL, &error);
    g_autoptr(Services) services = settings == NULL ? NULL : web_open_services(settings, &error);
    if (services == NULL) {
        log_error("%s", error->message);
        web_serve_unavailable(&transport);
        return EXIT_FAILURE;
    }
    web_serve(services, &transport);
    return EXIT_SUCCESS;
}
