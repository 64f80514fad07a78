/* Keeps a source's registry in step with its schema, its files and what it has been taught. */
#include <sys/stat.h>

#include "base/array.h"
#include "catalog/access/role.h"
#include "catalog/hiding/findings.h"
#include "catalog/source.h"
#include "catalog/uploads/prepare.h"
#include "knowledge/markdown.h"

#define FILE_CHECK_PAUSE (100 * G_TIME_SPAN_MILLISECOND)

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

    /*
     * If nothing visible has changed, the old registry stays, so that its attachments need not be built
     * again.
     */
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
