/* The API's routes that list and describe sources. */
#include "catalog/describe.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

gboolean
api_sources(Request *request, G_GNUC_UNUSED GError **error)
{
    return reply_list(request, "sources", sources_list(request));
}

gboolean
api_source(Request *request, GError **error)
{
    g_autoptr(Registry) registry = sources_registry(request, request->argument, NULL, error);
    return registry != NULL && reply_result(request, 200, registry_to_json(registry));
}
