#include "web/uploads/view.h"

#include "base/assets.h"
#include "store/uploads/uploads.h"
#include "uploads/change.h"
#include "web/page.h"
#include "web/sources/sources.h"

#define REGISTRY_SECONDS 10.0

json_object *
upload_limits_view(const Request *request, json_object *uploads)
{
    const Settings *settings = request->services->settings;
    gint64 files = 0;
    gint64 bytes = 0;
    for (gsize i = 0; i < json_length(uploads); i++) {
        if (upload_is_owned_by(json_at(uploads, i), request->user)) {
            files++;
            bytes += json_get_int(json_at(uploads, i), "bytes");
        }
    }
    json_object *limits = json_object_new_object();
    json_set_bool(limits, "may_upload", uploads_allow(settings, request->user));
    json_set_int(limits, "file_mb", settings->uploads.file_mb);
    json_set_int(limits, "unpacked_mb", settings->uploads.unpacked_mb);
    json_set_int(limits, "user_mb", settings->uploads.user_mb);
    json_set_int(limits, "user_files", settings->uploads.user_files);
    json_set_int(limits, "used_bytes", bytes);
    json_set_int(limits, "used_files", files);
    return limits;
}

void
upload_add_form(const Request *request, json_object *page)
{
    if (!request->services->settings->uploads.enabled)
        return;
    json_object *digests = json_get(page, "digests");
    json_set_string(digests, "uploads", asset_find("static/uploads.css")->digest);
    json_set_string(digests, "upload_pages", asset_find("static/upload_pages.css")->digest);
    json_set_string(digests, "uploads_script", asset_find("static/uploads.js")->digest);
    if (uploads_allow(request->services->settings, request->user))
        json_set(page, "uploading", upload_limits_view(request, NULL));
}

char *
upload_size_in_words(gint64 bytes)
{
    return bytes >= 1 << 20 ? g_strdup_printf("%.1f MB", (double)bytes / (1 << 20))
                            : g_strdup_printf("%d KB", (int)((bytes + 1023) / 1024));
}

void
uploads_set_figures(json_object *uploads)
{
    for (gsize i = 0; i < json_length(uploads); i++) {
        json_object *upload = json_at(uploads, i);
        g_autofree char *size = upload_size_in_words(json_get_int(upload, "bytes"));
        json_set_string(upload, "size", size);
        page_set_count(upload, "rows", json_get_int(upload, "row_count"));
    }
    page_set_moments(uploads, "updated_at");
}

json_object *
upload_mark_hidden(const Request *request, json_object *upload)
{
    if (upload == NULL)
        return NULL;
    Request hurried = *request;
    hurried.deadline = deadline_within(request->deadline, REGISTRY_SECONDS);
    g_autoptr(Registry) registry = sources_registry(&hurried, json_get_string(upload, "source"), NULL, NULL);
    json_object *tables = json_get(json_get(upload, "report"), "tables");
    for (gsize i = 0; i < json_length(tables); i++) {
        const char *name = json_get_string(json_at(tables, i), "name");
        const Table *table = registry != NULL ? schema_find_table(registry->schema, NULL, name) : NULL;
        json_object *columns = json_get(json_at(tables, i), "columns");
        for (gsize j = 0; j < json_length(columns); j++) {
            json_object *column = json_at(columns, j);
            gboolean is_shown =
                table != NULL && table_find_column(table, json_get_string(column, "name")) != NULL;
            json_set_bool(column, "hidden", registry != NULL && !is_shown);
            /* With no registry to tell, only the owner sees any values. */
            if (!is_shown && (registry != NULL || !upload_is_owned_by(upload, request->user))) {
                json_add_array(column, "samples");
                json_add_array(column, "misfits");
            }
        }
    }
    return upload;
}
