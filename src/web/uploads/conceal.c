#include "web/uploads/conceal.h"

#include "store/uploads/name.h"

gboolean
upload_is_concealed(const Request *request, const char *source, const char *owner)
{
    return upload_is_name(source) && g_strcmp0(owner, request->user.name) != 0 &&
           !catalog_shows_all(request->services->catalog, request->user, source);
}

json_object *
upload_conceal(json_object *entry)
{
    static const char *const members[] = { "source", "question", "sql", "error", "row_count" };
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        if (json_get(entry, members[i]) != NULL)
            json_set(entry, members[i], NULL);
    }
    if (json_get(entry, "notes") != NULL)
        json_add_array(entry, "notes");
    return entry;
}
