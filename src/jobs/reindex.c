#include "jobs/reindex.h"

#include "base/array.h"
#include "base/fields.h"
#include "jobs/indexer.h"
#include "store/sources/source_events.h"

/* Leaves `*only` NULL if the input names no source. */
static gboolean
read_input(const Services *services, json_object *input, Source **only, GError **error)
{
    const char *name = NULL;
    const Field fields[] = { { "source", .text = &name }, { NULL } };
    if (!fields_read_object(input, fields, error))
        return FALSE;
    *only = name != NULL ? catalog_find_configured(services->catalog, name, error) : NULL;
    return name == NULL || *only != NULL;
}

gboolean
reindex_check(Services *services, User owner G_GNUC_UNUSED, json_object *input, GError **error)
{
    Source *only = NULL;
    return read_input(services, input, &only, error);
}

static char *
reindex_source(const Work *work, const char *name, GError **error)
{
    Source *source = catalog_find_configured(work->services->catalog, name, error);
    gint64 began = store_now();
    if (source == NULL || !indexer_build(source, INDEX_NEEDS_ALL, work->deadline, error))
        return NULL;
    /*
     * File times are coarse. Record no later a time than the index's own, or this machine would think its
     * index out of date.
     */
    SourceEvents events = { .reindexed_at = MIN(began, source_indexed_at(source)) };
    if (!source_events_add(work->services->store, name, events, error))
        return NULL;

    g_autoptr(json_object) result = json_object_new_object();
    json_set_string(result, "source", name);
    json_set_int(result, "ms", store_now() - began);
    return g_strdup(json_text(result));
}

/* A source that fails does not stop the others from being indexed. The first failure is reported. */
char *
reindex_run(const Work *work, GError **error)
{
    Source *only = NULL;
    if (!read_input(work->services, work->input, &only, error))
        return NULL;
    g_autoptr(json_object) result = json_object_new_object();
    json_object *indexed = json_add_array(result, "sources");
    GError *failure = NULL;
    FOR_EACH (Source, source, catalog_sources_unrestricted(work->services->catalog)) {
        if (only != NULL && source != only)
            continue;
        char *step = work_step(work, source_name(source), reindex_source, failure == NULL ? &failure : NULL);
        if (step != NULL)
            json_object_array_add(indexed, json_new_raw(step));
    }
    if (failure == NULL)
        return g_strdup(json_text(result));
    g_propagate_error(error, failure);
    return NULL;
}
