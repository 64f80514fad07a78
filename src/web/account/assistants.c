#include "web/account/assistants.h"

#include "base/array.h"
#include "catalog/share/share.h"

json_object *
assistants_view(const Request *request, const char *key)
{
    g_autofree char *base = request_public_url(request);
    g_autofree char *url = g_strconcat(base != NULL ? base : "https://YOUR_HOST", "/mcp", NULL);
    json_object *view = json_object_new_object();
    json_set_string(view, "url", url);
    json_set_string(view, "key", key != NULL ? key : "YOUR_KEY");
    json_set_bool(view, "has_key", key != NULL);

    g_autoptr(GPtrArray) without_rows = g_ptr_array_new();
    g_autoptr(GPtrArray) sources = catalog_open_all(request->services->catalog, request->user);
    FOR_EACH (const Source, source, sources) {
        if (!share_allows(source_settings(source)->mcp_share, CONTENT_ROWS))
            g_ptr_array_add(without_rows, (gpointer)source_name(source));
    }
    g_autofree char *names = without_rows->len > 0 ? text_list(without_rows, "or") : NULL;
    json_set_string(view, "without_rows", names);
    return view;
}
