#include "uploads/delete.h"

#include "catalog/uploads/folders.h"
#include "store/uploads/erase.h"
#include "store/uploads/uploads.h"

static gboolean
erase(Services *services, const char *name, GError **error)
{
    if (!upload_erase(services->store, name, error))
        return FALSE;
    upload_folders_sweep(services->settings, services->store);
    log_info("deleted the upload %s", name);
    return TRUE;
}

gboolean
upload_delete(Services *services, User user, const char *name, GError **error)
{
    g_autoptr(json_object) upload = upload_get_own(services->store, user, name, error);
    return upload != NULL && erase(services, name, error);
}

gboolean
uploads_delete_all(Services *services, const char *owner, GError **error)
{
    const User user = { owner };
    g_autoptr(json_object) uploads = uploads_list(services->store, &user, error);
    for (gsize i = 0; i < json_length(uploads); i++) {
        json_object *upload = json_at(uploads, i);
        if (upload_is_owned_by(upload, user) && !erase(services, json_get_string(upload, "source"), error))
            return FALSE;
    }
    return uploads != NULL;
}
