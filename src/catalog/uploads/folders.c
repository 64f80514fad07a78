#include "catalog/uploads/folders.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/folder.h"
#include "store/uploads/uploads.h"

#define LOCK_POLL_SECONDS 0.02

char *
upload_folder_path(const Settings *settings, const char *name, const char *version)
{
    return g_strdup_printf("%s/uploads/%s.%s", settings->server.state, name, version);
}

/* A descriptor that holds the lock, or -1 with errno set. The folder's own lock is taken by indexing. */
static int
try_lock(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct stat status;
    if (lock < 0 || (flock(lock, LOCK_EX | LOCK_NB) == 0 && fstat(lock, &status) == 0 && status.st_nlink > 0))
        return lock;
    close(lock);
    errno = EWOULDBLOCK;
    return -1;
}

UploadFolder *
upload_folder_hold(const char *path, Deadline deadline, GError **error)
{
    for (;;) {
        gboolean is_made = g_mkdir_with_parents(path, 0700) == 0;
        UploadFolder folder = { .lock = is_made ? try_lock(path) : -1 };
        if (folder.lock >= 0) {
            folder.path = g_strdup(path);
            folder.original = g_build_filename(path, "original", NULL);
            return g_memdup2(&folder, sizeof folder);
        }
        /* A sweep may have just taken the folder. */
        if (!is_made || (errno != EWOULDBLOCK && errno != ENOENT))
            return fail_null(error, ERROR_STORE, "cannot use the folder %s: %s", path, g_strerror(errno));
        WaitResult waited = deadline_sleep(deadline, LOCK_POLL_SECONDS);
        if (waited == WAIT_TIMED_OUT)
            return fail_null(error, ERROR_BUSY, "the file is still being read; try again in a moment");
        if (waited == WAIT_CANCELLED) {
            fail_cancelled(error);
            return NULL;
        }
    }
}

void
upload_folder_release(UploadFolder *folder)
{
    g_unlink(folder->original);
    close(folder->lock);
    g_free(folder->original);
    g_free(folder->path);
    g_free(folder);
}

/* An entry is an upload's name, a dot and more. */
static char *
name_in(const char *entry)
{
    return g_strndup(entry, strcspn(entry, "."));
}

/* FALSE in doubt. A NULL `version` stands for any. */
static gboolean
is_gone(Store *store, const char *name, const char *version)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) upload = upload_find(store, NULL, name, &error);
    return upload != NULL ? version != NULL && !g_str_equal(version, json_get_string(upload, "version"))
                          : error_is(error, ERROR_NOT_FOUND);
}

/*
 * It asks the store with the lock held, because whoever makes a folder holds it until the upload is stored.
 */
static void
remove_folder_if_gone(Store *store, const char *path, const char *entry)
{
    int lock = try_lock(path);
    if (lock < 0)
        return;
    g_autofree char *name = name_in(entry);
    if (is_gone(store, name, strrchr(entry, '.') + 1))
        folder_remove(path);
    close(lock);
}

/* The files by which processes share a source's connections: see db/conn_limit.h. */
static void
remove_lock_if_gone(Store *store, const char *path, const char *entry)
{
    g_autofree char *name = name_in(entry);
    if (is_gone(store, name, NULL))
        g_unlink(path);
}

/* The names that the store has, alone and with their versions. NULL if it cannot be read. */
static GHashTable *
list_kept(Store *store)
{
    g_autoptr(json_object) uploads = uploads_list(store, NULL, NULL);
    GHashTable *kept = uploads != NULL ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : NULL;
    for (gsize i = 0; i < json_length(uploads); i++) {
        const char *name = json_get_string(json_at(uploads, i), "source");
        g_hash_table_add(kept, g_strdup(name));
        g_hash_table_add(kept, g_strjoin(".", name, json_get_string(json_at(uploads, i), "version"), NULL));
    }
    return kept;
}

void
upload_folders_sweep(const Settings *settings, Store *store)
{
    static const struct {
        const char *folder;
        gboolean has_versions;
        void (*remove_if_gone)(Store *store, const char *path, const char *entry);
    } places[] = { { "uploads", TRUE, remove_folder_if_gone },
                   { "connections", FALSE, remove_lock_if_gone } };

    g_autoptr(GHashTable) kept = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = g_build_filename(settings->server.state, places[i].folder, NULL);
        g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
        for (const char *entry; entries != NULL && (entry = g_dir_read_name(entries)) != NULL;) {
            g_autofree char *name = name_in(entry);
            if (!upload_is_name(name) || g_str_equal(name, entry))
                continue;
            if (kept == NULL && (kept = list_kept(store)) == NULL)
                return;
            g_autofree char *path = g_build_filename(folder, entry, NULL);
            if (!g_hash_table_contains(kept, places[i].has_versions ? entry : name))
                places[i].remove_if_gone(store, path, entry);
        }
    }
}

gint64
upload_folders_changed_at(const Settings *settings)
{
    g_autofree char *path = g_build_filename(settings->server.state, "uploads", NULL);
    struct stat status;
    return stat(path, &status) == 0
               ? status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec
               : 0;
}
