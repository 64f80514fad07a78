#include "teach/shelf.h"

#include "base/array.h"
#include "knowledge/stored.h"

gboolean
teacher_is_admin(const Teacher *teacher)
{
    const ServerSettings *server = &teacher->services->settings->server;
    return teacher->user.name == NULL || server->auth == AUTH_NONE ||
           user_is_among(teacher->user, &server->admins);
}

/* Later entries replace earlier ones, so the active go in last. */
static void
index_records(Shelf *shelf)
{
    FOR_EACH (Record, record, shelf->records) {
        g_hash_table_insert(shelf->by_id, record->id, record);
        if (json_get_string(record->imported, "identity") != NULL)
            g_hash_table_insert(shelf->by_identity, g_strdup(json_get_string(record->imported, "identity")),
                                record);
    }
    for (guint pass = 0; pass < 2; pass++) {
        FOR_EACH (Record, record, shelf->records) {
            if ((record->state == RECORD_DELETED) == (pass == 0))
                g_hash_table_insert(shelf->by_identity, record_stored_identity(record), record);
        }
    }
}

Shelf *
shelf_open(const Teacher *teacher, GError **error)
{
    const char *source = source_name(teacher->source);
    g_autoptr(RecordVisibility) visibility = record_visibility_new(
        teacher->source, teacher->user.name, teacher_is_admin(teacher), teacher->deadline, error);
    GPtrArray *records =
        visibility != NULL ? records_load_all(teacher->services->store, source, error) : NULL;
    if (records == NULL)
        return NULL;
    Shelf *shelf = g_new(Shelf, 1);
    *shelf = (Shelf){ teacher,
                      source,
                      record_visibility_registry(visibility),
                      .records = records,
                      .by_id = g_hash_table_new(g_str_hash, g_str_equal),
                      .by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    shelf->visibility = g_steal_pointer(&visibility);
    index_records(shelf);
    return shelf;
}

void
shelf_free(Shelf *shelf)
{
    g_hash_table_unref(shelf->by_identity);
    g_hash_table_unref(shelf->by_id);
    g_ptr_array_unref(shelf->records);
    record_visibility_free(shelf->visibility);
    g_free(shelf);
}

const Record *
shelf_get(const Shelf *shelf, const char *id, GError **error)
{
    const Record *record = g_hash_table_lookup(shelf->by_id, id);
    if (record == NULL || !record_is_visible(shelf->visibility, record))
        return fail_null(error, ERROR_NOT_FOUND, "there is no such record in source %s", shelf->source);
    return record;
}

const Record *
shelf_find(const Shelf *shelf, const Record *like)
{
    g_autofree char *identity = record_stored_identity(like);
    return g_hash_table_lookup(shelf->by_identity, identity);
}

GPtrArray *
shelf_list(const Shelf *shelf, RecordState state)
{
    GPtrArray *records = g_ptr_array_new();
    FOR_EACH (Record, record, shelf->records) {
        if (record->state == state && record_is_visible(shelf->visibility, record))
            g_ptr_array_add(records, record);
    }
    return records;
}

Record *
shelf_as_accepted(const Shelf *shelf, const Record *suggestion)
{
    Record *record = record_new(suggestion->kind, suggestion->subject, suggestion->origin);
    const Record *present = shelf_find(shelf, record);
    if (present != NULL && present->state == RECORD_ACTIVE && record_is_visible(shelf->visibility, present)) {
        record_merge(record, present);
        record->id = g_strdup(present->id);
    }
    record_merge(record, suggestion);
    return record;
}
