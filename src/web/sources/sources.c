#include "web/sources/sources.h"

#include "base/array.h"

json_object *
sources_list(const Request *request)
{
    json_object *list = json_object_new_array();
    g_autoptr(GPtrArray) sources = catalog_open_all(request->services->catalog, request->user);
    FOR_EACH (const Source, source, sources) {
        json_object *entry = json_push_object(list);
        json_set_string(entry, "name", source_name(source));
        json_set_string(entry, "engine", db_dialect(source_pool(source))->name);
        const SourceSettings *settings = source_settings(source);
        json_set_string(entry, "share",
                        share_names[request->assistant != NULL ? settings->mcp_share : settings->share]);
        if (settings->upload_file != NULL)
            json_set_string(entry, "filename", settings->upload_file);
    }
    return list;
}

Registry *
sources_registry(const Request *request, const char *name, Source **source, GError **error)
{
    Source *found = catalog_open(request->services->catalog, request->user, name, error);
    if (source != NULL)
        *source = found;
    return found == NULL ? NULL : source_registry(found, request->deadline, error);
}
