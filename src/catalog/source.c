#include "catalog/source.h"

#include <sys/stat.h>

#include "base/array.h"
#include "catalog/access/role.h"
#include "catalog/digest.h"
#include "catalog/hiding/findings.h"
#include "catalog/uploads/folders.h"
#include "catalog/uploads/prepare.h"
#include "knowledge/markdown.h"

#define FILE_CHECK_PAUSE (100 * G_TIME_SPAN_MILLISECOND)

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

/* Brings `stamp` up to date, and says whether the file has changed. */
static gboolean
restamp(FileStamp *stamp, const char *path)
{
    FileStamp before = *stamp;
    struct stat status;
    *stamp = (FileStamp){ 0 };
    if (path != NULL && stat(path, &status) == 0)
        *stamp = (FileStamp){ status.st_ino, status.st_size,
                              status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec };
    return memcmp(&before, stamp, sizeof before) != 0;
}

/* Says whether there is new text. A file that cannot be read leaves the last in force, with what it hides. */
static gboolean
reread_file(Source *source)
{
    gboolean changed = restamp(&source->file_stamp, source->settings->schema_file);
    if (!changed && source->blocks != NULL && source->file_error == NULL)
        return FALSE;

    g_clear_error(&source->file_error);
    GPtrArray *blocks = markdown_read(source->settings->schema_file, &source->file_error);
    if (blocks == NULL) {
        if (changed && source->blocks != NULL)
            log_error("source %s keeps its schema_file as it was last read: %s", source_name(source),
                      source->file_error->message);
        g_prefix_error(&source->file_error, "the schema_file of source %s: ", source_name(source));
        return FALSE;
    }
    g_clear_pointer(&source->blocks, g_ptr_array_unref);
    source->blocks = blocks;
    return TRUE;
}

static void
log_unfit_rules(const Registry *registry)
{
    const char *name = registry->source->head.name;
    if (registry->closed_by != NULL)
        log_error("source %s is closed, because %s", name, registry->closed_by);
    FOR_EACH (const Hidden, hidden, registry->hidden) {
        if (hidden->cause == HIDDEN_BY_UNFIT_RULE)
            log_error("source %s: table %s is closed, because %s", name, hidden->table, hidden->reason);
    }
}

static json_object *
all_findings(const Source *source)
{
    json_object *findings = findings_read(source->findings_path);
    findings_merge(findings, source->unsaved_findings);
    return findings;
}

json_object *
source_findings(Source *source)
{
    pthread_mutex_lock(&source->lock);
    g_autoptr(json_object) shared = all_findings(source);
    json_object *findings = NULL;
    json_object_deep_copy(shared, &findings, NULL);
    g_clear_pointer(&shared, json_object_put);
    pthread_mutex_unlock(&source->lock);
    return findings;
}

RegistryInputs
source_inputs(const Source *source, const RegistryParts *parts)
{
    return (RegistryInputs){ source->settings, parts->snapshot->schema, parts->blocks,
                             parts->examples,  source->index_path,      .records = parts->records };
}

static void
rebuild(Source *source, SchemaSnapshot *snapshot, gboolean new_text, gboolean new_index)
{
    /* Either may bring a column into view that has not been screened. */
    if (new_text || snapshot != source->snapshot)
        g_hash_table_remove_all(source->screened);
    gboolean is_taught = source->records != NULL && source->records->len > 0;
    gboolean has_new_base = new_text || new_index || snapshot != source->snapshot || source->has_new_findings;
    source->has_new_findings = FALSE;
    g_autoptr(json_object) findings = all_findings(source);
    RegistryInputs inputs = { source->settings, snapshot->schema,   source->blocks,
                              source->examples, source->index_path, findings };
    if (has_new_base || !is_taught) {
        g_clear_pointer(&source->untaught, registry_unref);
        source->untaught = merge_registry(&inputs, NULL);
    }
    inputs.records = source->records;
    g_autoptr(Registry) registry = is_taught ? merge_registry(&inputs, NULL) : registry_ref(source->untaught);
    g_clear_pointer(&source->snapshot, snapshot_unref);
    source->snapshot = snapshot_ref(snapshot);

    /* If nothing visible has changed, the old registry stays, so that its attachments need not be built
     * again. */
    if (source->registry != NULL && !new_index && g_str_equal(registry->version, source->registry->version)) {
        if (!is_taught) {
            registry_unref(source->untaught);
            source->untaught = registry_ref(source->registry);
        }
        return;
    }
    log_unfit_rules(registry);
    g_clear_pointer(&source->registry, registry_unref);
    source->registry = g_steal_pointer(&registry);
}

/* Takes the approved examples and the records, and says whether they have changed. */
static gboolean
take_learned(Source *source)
{
    if (source->learned == NULL)
        return FALSE;
    g_autoptr(GPtrArray) examples = source->examples;
    g_autoptr(GPtrArray) records = source->records;
    learned_get(source->learned, &source->examples, &source->records);
    return source->examples != examples || source->records != records;
}

static Registry *
current_registry(Source *source, SchemaSnapshot *snapshot, GError **error)
{
    gboolean new_text = FALSE;
    gboolean new_index = FALSE;
    gint64 now = g_get_monotonic_time();
    gint64 index_builds = atomic_load(source->index_builds);
    if (now >= source->files_due || index_builds != source->index_builds_seen) {
        source->files_due = now + FILE_CHECK_PAUSE;
        source->index_builds_seen = index_builds;
        new_text = reread_file(source);
        new_index = restamp(&source->index_stamp, source->index_path);
        new_index |= restamp(&source->findings_stamp, source->findings_path);
    }
    if (source->blocks == NULL) {
        g_propagate_error(error, g_error_copy(source->file_error));
        return NULL;
    }

    /* A thread that was slow to get here may bring an older snapshot than the last one did. */
    if (source->snapshot != NULL && source->snapshot->began > snapshot->began)
        snapshot = source->snapshot;
    if (take_learned(source) || new_text || new_index || source->has_new_findings ||
        snapshot != source->snapshot) {
        g_autoptr(SchemaSnapshot) held = snapshot_ref(snapshot);
        rebuild(source, held, new_text, new_index);
    }
    /* The message does not say which rule, because that would name what is hidden. */
    if (source->registry->closed_by != NULL)
        return fail_null(
            error, ERROR_SOURCE,
            "source %s is closed for now, because a rule that hides a part of it does not fit the "
            "database; an administrator can find it with \"rowsay check\"",
            source_name(source));
    return registry_ref(source->registry);
}

gboolean
source_registry_parts(Source *source, Deadline deadline, RegistryParts *parts, GError **error)
{
    g_autoptr(SchemaSnapshot) snapshot = watch_snapshot(source->watch, deadline, error);
    if (snapshot == NULL)
        return FALSE;
    if (source->learned != NULL)
        learned_catch_up(source->learned);
    pthread_mutex_lock(&source->lock);
    Registry *registry = current_registry(source, snapshot, error);
    if (registry != NULL)
        *parts = (RegistryParts){ registry,
                                  snapshot_ref(source->snapshot),
                                  g_ptr_array_ref(source->blocks),
                                  source->examples != NULL ? g_ptr_array_ref(source->examples) : NULL,
                                  source->records != NULL ? g_ptr_array_ref(source->records) : NULL,
                                  registry_ref(source->untaught) };
    pthread_mutex_unlock(&source->lock);
    return registry != NULL;
}

void
registry_parts_clear(RegistryParts *parts)
{
    g_clear_pointer(&parts->registry, registry_unref);
    g_clear_pointer(&parts->snapshot, snapshot_unref);
    g_clear_pointer(&parts->blocks, g_ptr_array_unref);
    g_clear_pointer(&parts->examples, g_ptr_array_unref);
    g_clear_pointer(&parts->records, g_ptr_array_unref);
    g_clear_pointer(&parts->untaught, registry_unref);
}

Registry *
source_registry(Source *source, Deadline deadline, GError **error)
{
    if (source->role != NULL)
        return role_registry(source, deadline, error);
    if (source->settings->upload_version != NULL && !upload_prepare(source, deadline, error))
        return NULL;
    g_auto(RegistryParts) parts = { 0 };
    return source_registry_parts(source, deadline, &parts, error) ? g_steal_pointer(&parts.registry) : NULL;
}

void
source_relearn(Source *source)
{
    learned_announce(source->learned);
}

static Registry *
registry_anew(Source *source, Deadline deadline, GError **error)
{
    watch_recheck(source->watch, deadline);
    if (source->role != NULL && source->role->watch != NULL)
        watch_recheck(source->role->watch, deadline);
    return source_registry(source, deadline, error);
}

Registry *
source_recheck(Source *source, const Registry *stale, Deadline deadline)
{
    g_autoptr(Registry) registry = registry_anew(source, deadline, NULL);
    return registry != NULL && !g_str_equal(registry->version, stale->version) ? g_steal_pointer(&registry)
                                                                               : NULL;
}

static gboolean
run_once(Source *source, Registry **registry, const char *text, Deadline deadline, Rows **rows,
         GError **error)
{
    g_autoptr(CheckedSql) sql = rows != NULL ? source_admit(source, registry, text, deadline, error)
                                             : guard_check(&(*registry)->scope, text, error);
    if (sql == NULL)
        return FALSE;
    if (rows == NULL)
        return db_validate(source->pool, sql, deadline, error);
    *rows = db_query(source->pool, sql, db_limits(source->pool), deadline, error);
    return *rows != NULL;
}

gboolean
source_run(Source *source, Registry **registry, const char *sql, Deadline deadline, Rows **rows,
           GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (run_once(source, registry, sql, deadline, rows, &failure))
        return TRUE;
    /* The unknown name may be a filter's. Then the role's own error stands in for the engine's. */
    g_autoptr(Registry) newer = error_is(failure, ERROR_SQL_UNKNOWN_NAME)
                                    ? registry_anew(source, deadline, error)
                                    : registry_ref(*registry);
    if (newer == NULL)
        return FALSE;
    if (g_str_equal(newer->version, (*registry)->version)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    registry_unref(*registry);
    *registry = registry_ref(newer);
    return run_once(source, registry, sql, deadline, rows, error);
}
