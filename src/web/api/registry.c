#include "catalog/describe.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources.h"

gboolean
api_sources(Request *request, G_GNUC_UNUSED GError **error)
{
    g_autoptr(json_object) reply = json_object_new_object();
    json_set(reply, "sources", sources_list(request));
    reply_json(request, 200, reply);
    return TRUE;
}

gboolean
api_source(Request *request, GError **error)
{
    g_autoptr(Registry) registry = sources_registry(request, request->argument, NULL, error);
    if (registry == NULL)
        return FALSE;
    g_autoptr(json_object) reply = registry_to_json(registry);
    reply_json(request, 200, reply);
    return TRUE;
}
