#include "jobs/changes.h"

#include "base/array.h"
#include "jobs/reindex.h"
#include "shm/counters.h"
#include "store/sources/source_events.h"

static gboolean
follow(Services *services, Source *source, GError **error)
{
    SourceEvents events;
    if (!source_events_read(services->store, source_name(source), &events, error))
        return FALSE;
    g_autofree char *counter = g_strconcat("changes-followed.", source_name(source), NULL);
    _Atomic gint64 *followed = shm_counter(services->shm, counter);
    if (*followed != events.changes) {
        source_note_change(source);
        *followed = events.changes;
    }
    return TRUE;
}

char *
changes_report(Services *services, Source *source, const char *reporter, GError **error)
{
    g_autoptr(json_object) input = json_object_new_object();
    json_set_string(input, "source", source_name(source));
    const NewJob job = { REINDEX_WORKFLOW, reporter, json_text(input), .coalesce = TRUE };

    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    if (transaction == NULL ||
        !source_events_add(services->store, source_name(source), (SourceEvents){ .changes = 1 }, error))
        return NULL;
    g_autofree char *id = queue_add(services->store, &job, NULL, error);
    return id != NULL && store_commit(transaction, error) && follow(services, source, error)
               ? g_steal_pointer(&id)
               : NULL;
}

gboolean
changes_follow(Services *services, GError **error)
{
    FOR_EACH (Source, source, catalog_sources_unrestricted(services->catalog)) {
        if (!follow(services, source, error))
            return FALSE;
    }
    return TRUE;
}
