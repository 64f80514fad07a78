/* Serves the static files that are compiled into the program. */
#include "base/assets.h"
#include "web/reply.h"
#include "web/routes.h"

static const char *
media_type(const char *path)
{
    static const struct {
        const char *suffix;
        const char *type;
    } types[] = { { ".css", "text/css; charset=utf-8" },
                  { ".js", "text/javascript; charset=utf-8" },
                  { ".svg", "image/svg+xml" } };

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(path, types[i].suffix))
            return types[i].type;
    }
    return NULL;
}

/* Pages link to NAME?v=DIGEST. That URL never changes its meaning, so a browser may keep it for good. */
static void
send_asset(Request *request, const Asset *asset, const char *type)
{
    g_autofree char *version = request_query(request, "v");
    g_autofree char *tag = g_strdup_printf("\"%s\"", asset->digest);
    reply_add_header(request, "ETag", tag);
    reply_add_header(request, "Cache-Control",
                     g_strcmp0(version, asset->digest) == 0 ? "max-age=31536000, immutable" : "no-cache");
    reply_add_browser_policy(request);
    gboolean unchanged = strstr(request_variable(request, "HTTP_IF_NONE_MATCH"), tag) != NULL;
    reply_send(request, unchanged ? 304 : 200, type, asset->bytes, asset->size);
}

gboolean
static_file(Request *request, GError **error)
{
    g_autofree char *path = g_strconcat("static/", request->argument, NULL);
    const Asset *asset = asset_find(path);
    const char *type = media_type(path);
    if (asset == NULL || type == NULL)
        return fail_with(error, ERROR_NOT_FOUND, "there is no such static file");
    send_asset(request, asset, type);
    return TRUE;
}

/*
 * The document gives its server as ".", which is right under any prefix as long as it is served at the top of
 * that.
 */
gboolean
static_openapi(Request *request, G_GNUC_UNUSED GError **error)
{
    send_asset(request, asset_find("static/openapi.json"), MEDIA_JSON);
    return TRUE;
}
