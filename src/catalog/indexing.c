/* When a source's value index is built, and by whom. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "catalog/passages/passages.h"
#include "catalog/source.h"

/* Indexing has a share of connections as if it were a user. No real name holds a line break. */
#define INDEXING_USER "\nindexing"
#define LOCK_POLL_SECONDS 0.05

void
source_note_change(Source *source)
{
    *source->changed_at = g_get_monotonic_time();
}

gint64
source_changed_at(const Source *source)
{
    return *source->changed_at;
}

gint64
source_indexed_at(const Source *source)
{
    struct stat status;
    return stat(source->index_path, &status) == 0
               ? status.st_mtim.tv_sec * 1000 + status.st_mtim.tv_nsec / 1000000
               : 0;
}

IndexNeed
source_needs_index(Source *source, Deadline deadline)
{
    g_autoptr(Registry) registry = source_registry(source, deadline, NULL);
    if (registry == NULL)
        return INDEX_NEEDS_NOTHING;
    gint64 now = g_get_real_time() / 1000;
    if (registry->values == NULL ||
        (double)(now - source_indexed_at(source)) > source->settings->reindex * 1000)
        return INDEX_NEEDS_ALL;
    if (!values_cover_schema(registry->values) || passages_need_index(source))
        return INDEX_NEEDS_MORE;
    return values_need_retry(registry->values) ? INDEX_NEEDS_RETRY : INDEX_NEEDS_NOTHING;
}

/* The lock goes with the descriptor, so a builder that is killed frees it. */
static gboolean
lock_folder(const Source *source, int folder, Deadline deadline, GError **error)
{
    while (flock(folder, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            return fail_with(error, ERROR_INTERNAL, "cannot lock %s: %s", source->folder, g_strerror(errno));
        WaitResult waited = deadline_sleep(deadline, LOCK_POLL_SECONDS);
        if (waited == WAIT_CANCELLED)
            return fail_cancelled(error);
        if (waited == WAIT_TIMED_OUT)
            return fail_with(error, ERROR_BUSY, "another process is indexing source %s", source_name(source));
    }
    return TRUE;
}

/*
 * An index from an earlier URL, or half of one from a killed builder, would keep stored values on disk
 * unused.
 */
static void
remove_leftovers(const Source *source)
{
    g_autoptr(GDir) folder = g_dir_open(source->folder, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *path = g_build_filename(source->folder, name, NULL);
        if (strstr(name, ".values") != NULL && !g_str_equal(path, source->index_path))
            g_unlink(path);
    }
}

static gboolean
build_index(Source *source, IndexNeed need, const Progress *progress, Deadline deadline, GError **error)
{
    g_auto(RegistryParts) parts = { 0 };
    if (!source_registry_parts(source, deadline, &parts, error))
        return FALSE;
    g_auto(Screen) screen = source_screen_for(source, &parts);
    struct stat before;
    gboolean is_whole = need == INDEX_NEEDS_ALL || stat(source->index_path, &before) != 0;
    if (!values_build(source->index_path, &screen, is_whole ? READ_ALL_TABLES : READ_MISSING_TABLES, progress,
                      deadline, error))
        return FALSE;
    /* The file's time says how old its oldest values are. */
    if (!is_whole)
        utimensat(AT_FDCWD, source->index_path, (struct timespec[]){ before.st_atim, before.st_mtim }, 0);
    atomic_fetch_add(source->index_builds, 1);
    remove_leftovers(source);
    if (need == INDEX_NEEDS_RETRY)
        return TRUE;
    /* Without the columns that have just turned out to hold credentials. */
    g_auto(RegistryParts) visible = { 0 };
    return source_registry_parts(source, deadline, &visible, error) &&
           passages_build(source, visible.registry, progress, deadline, error);
}

gboolean
source_index(Source *source, IndexNeed need, const Progress *progress, Deadline deadline, GError **error)
{
    int folder =
        g_mkdir_with_parents(source->folder, 0700) == 0 ? open(source->folder, O_RDONLY | O_CLOEXEC) : -1;
    if (folder < 0)
        return fail_with(error, ERROR_SETTINGS, "cannot use the folder %s: %s", source->folder,
                         g_strerror(errno));
    deadline = deadline_in_background(deadline, INDEXING_USER);
    gboolean built =
        lock_folder(source, folder, deadline, error) && build_index(source, need, progress, deadline, error);
    close(folder);
    return built;
}
