#include "store/marker.h"

#include <sys/stat.h>
#include <unistd.h>

#include "store/engine.h"

#define MADE "store-made"
#define PENDING "store-pending" /* the first store is being made, or making it was cut short */

static gboolean
exists(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return lstat(path, &status) == 0;
}

static gboolean
create(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return mknod(path, S_IFREG | 0600, 0) == 0;
}

/*
 * A store's own files count as the marker too, as when a backup is put in a new folder. But not while PENDING
 * exists, which is made before them.
 */
gboolean
marker_is_first_use(const char *folder)
{
    if (exists(folder, MADE))
        return FALSE;
    if (exists(folder, STORE_FILE) || exists(folder, STORE_LOCK_FILE))
        return exists(folder, PENDING);
    create(folder, PENDING);
    return TRUE;
}

void
marker_set(const char *folder)
{
    g_autofree char *pending = g_build_filename(folder, PENDING, NULL);
    if (create(folder, MADE) || exists(folder, MADE))
        unlink(pending);
}
