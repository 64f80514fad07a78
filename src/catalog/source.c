#include "catalog/source.h"

#include "catalog/access/role.h"
#include "catalog/digest.h"
#include "catalog/uploads/folders.h"

static gboolean
add_roles(Source *source, GError **error)
{
    const GPtrArray *sections = source->settings->roles;
    source->roles = g_ptr_array_new_with_free_func((GDestroyNotify)role_free);
    for (guint i = 0; sections != NULL && i < sections->len; i++) {
        Role *role = role_new(source, sections->pdata[i], error);
        if (role == NULL)
            return FALSE;
        g_ptr_array_add(source->roles, role);
    }
    return TRUE;
}

Source *
source_new(const Settings *all_settings, const SourceSettings *settings, Shm *shm, GError **error)
{
    DbPool *pool = db_pool_new(all_settings, settings, error);
    if (pool == NULL)
        return NULL;

    Source *source = g_new0(Source, 1);
    source->all_settings = all_settings;
    source->settings = settings;
    source->shm = shm;
    source->pool = pool;
    source->watch = watch_new(settings, pool, shm);
    source->folder = settings->upload_version != NULL
                         ? upload_folder_path(all_settings, settings->head.name, settings->upload_version)
                         : g_build_filename(all_settings->server.state, "sources", settings->head.name, NULL);
    g_autofree char *digest = source_digest(settings);
    source->index_path = g_strdup_printf("%s/%.16s.values", source->folder, digest);
    source->findings_path = g_build_filename(source->folder, "credential-columns.json", NULL);
    source->index_builds = watch_counter(settings, shm, "index", &source->own_counters[0]);
    source->changed_at = watch_counter(settings, shm, "changed", &source->own_counters[1]);
    source->screened = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    source->unsaved_findings = json_object_new_object();
    pthread_mutex_init(&source->lock, NULL);
    if (!add_roles(source, error))
        g_clear_pointer(&source, source_free);
    return source;
}

void
source_free(Source *source)
{
    g_ptr_array_unref(source->roles);
    watch_free(source->watch);
    db_pool_free(source->pool);
    g_clear_pointer(&source->learned, learned_free);
    g_clear_pointer(&source->records, g_ptr_array_unref);
    g_clear_pointer(&source->untaught, registry_unref);
    g_clear_pointer(&source->examples, g_ptr_array_unref);
    g_clear_pointer(&source->registry, registry_unref);
    g_clear_pointer(&source->snapshot, snapshot_unref);
    g_clear_pointer(&source->blocks, g_ptr_array_unref);
    g_clear_error(&source->file_error);
    g_hash_table_unref(source->screened);
    json_object_put(source->unsaved_findings);
    pthread_mutex_destroy(&source->lock);
    g_free(source->folder);
    g_free(source->index_path);
    g_free(source->findings_path);
    g_free(source);
}

void
source_learn_from(Source *source, Store *store)
{
    source->store = store;
    source->learned = learned_new(source_name(source), source->folder, store, source->shm);
}

const char *
source_name(const Source *source)
{
    return source->settings->head.name;
}

const SourceSettings *
source_settings(const Source *source)
{
    return source->settings;
}

DbPool *
source_pool(const Source *source)
{
    return source->pool;
}

void
source_relearn(Source *source)
{
    learned_announce(source->learned);
}
