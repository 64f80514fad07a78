#include "shm/shm.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "config.h"
#include "shm/segment.h"

#define SEGMENT_FOLDER "/dev/shm"
#define SEGMENT_PREFIX "rowsay-"
#define ID_FILE "memory-id"
#define MEGABYTE ((gsize)1 << 20)
#define LEAST_SHARD_MB 10

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, close, -1)

static gboolean
fail_system(GError **error, const char *action, const char *path)
{
    int cause = errno;
    struct stat status;
    if (cause == EACCES && stat(path, &status) == 0 && status.st_uid != geteuid())
        return fail_with(error, ERROR_SETTINGS,
                         "cannot %s %s: it belongs to user %u and this is user %u. Always run rowsay as the "
                         "same user, or hand the file over with chown",
                         action, path, status.st_uid, geteuid());
    return fail_with(error, ERROR_SETTINGS, "cannot %s %s: %s", action, path, g_strerror(cause));
}

static void
lock_file(int fd, int operation)
{
    while (flock(fd, operation) != 0 && errno == EINTR)
        continue;
}

/*
 * The name of a state folder's segment. The random id tells the folder from an earlier one at the same path,
 * and the inode tells it from a copy.
 */
static char *
segment_name(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ID_FILE, NULL);
    g_auto(Descriptor) fd = open(path, O_RDONLY | O_CLOEXEC);
    char id[ID_LENGTH + 1] = "";
    struct stat status;
    if (fd < 0 || read(fd, id, ID_LENGTH) < 0 || fstat(fd, &status) != 0)
        return NULL;

    g_autofree char *identity = g_strdup_printf("%s %ju %s %d %zu", id, (uintmax_t)status.st_ino,
                                                PACKAGE_VERSION, LAYOUT_VERSION, sizeof(Segment));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    return g_strdup_printf(SEGMENT_PREFIX "%.24s", digest);
}

static char *
name_folder(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, ID_FILE, NULL);
    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_auto(Descriptor) fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0 ? errno != EEXIST : write(fd, id, ID_LENGTH) != ID_LENGTH) {
        fail_system(error, "write in", folder);
        return NULL;
    }
    char *name = segment_name(folder);
    if (name == NULL)
        fail_system(error, "read", path);
    return name;
}

/* Whether nobody uses the segment now, and its state folder is gone or uses another segment. */
static gboolean
is_orphan(const char *name)
{
    g_auto(Descriptor) fd = shm_open(name, O_RDONLY | O_NONBLOCK, 0);
    char folder[PATH_MAX] = "";
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0 || status.st_uid != geteuid() ||
        read(fd, folder, sizeof folder - 1) <= 0 || folder[0] != '/' || flock(fd, LOCK_EX | LOCK_NB) != 0)
        return FALSE;
    g_autofree char *current = segment_name(folder);
    return g_strcmp0(current, name) != 0;
}

static void
remove_orphans(void)
{
    g_autoptr(GDir) segments = g_dir_open(SEGMENT_FOLDER, 0, NULL);
    const char *name = NULL;
    while (segments != NULL && (name = g_dir_read_name(segments)) != NULL) {
        if (g_str_has_prefix(name, SEGMENT_PREFIX) && is_orphan(name))
            shm_unlink(name);
    }
}

/*
 * Limits the cache to half of the free space. Containers often allow only 64 MB, which other programs need
 * too.
 */
static gsize
affordable_mb(int fd, guint wanted)
{
    struct statvfs space;
    if (fstatvfs(fd, &space) != 0 || space.f_blocks == 0)
        return wanted;
    gsize half_of_free = space.f_bavail * space.f_frsize / MEGABYTE / 2;
    if (half_of_free < wanted)
        log_warning("the cache gets %zu MB, not %u: enlarge " SEGMENT_FOLDER " or lower cache_mb",
                    half_of_free, wanted);
    return MIN(wanted, half_of_free);
}

/* Touching a page that the system cannot supply raises SIGBUS, so all of them are claimed in advance. */
static gboolean
reserve(const Shm *shm, GError **error)
{
    int failure;
    while ((failure = posix_fallocate(shm->fd, 0, (off_t)shm->size)) == EINTR)
        continue;
    return failure == 0 || fail_with(error, ERROR_SETTINGS,
                                     "cannot reserve %zu MB in " SEGMENT_FOLDER
                                     ": %s; enlarge it, make room, or lower cache_mb",
                                     (shm->size + MEGABYTE - 1) / MEGABYTE, g_strerror(failure));
}

static void
initialise(Segment *segment, const char *folder, gsize cache_bytes)
{
    g_strlcpy(segment->folder, folder, sizeof segment->folder);
    segment->shard_count = CLAMP(cache_bytes / MEGABYTE / LEAST_SHARD_MB, 1, MAX_SHARDS);
    segment->shard_bytes = cache_bytes / segment->shard_count / 64 * 64;
    randombytes_buf(segment->hash_key, sizeof segment->hash_key);

    pthread_mutexattr_t robust;
    pthread_mutexattr_init(&robust);
    pthread_mutexattr_setpshared(&robust, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&robust, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&segment->windows_lock, &robust);
    for (gsize i = 0; i < MAX_SHARDS; i++)
        pthread_mutex_init(&segment->shards[i].lock, &robust);
    for (gsize i = 0; i < FLIGHT_GROUPS; i++) {
        FlightGroup *group = &segment->flight_groups[i];
        pthread_mutex_init(&group->lock, &robust);
        for (gsize j = 0; j < FLIGHTS_PER_GROUP; j++)
            pthread_mutex_init(&group->flights[j].leader, &robust);
    }
    pthread_mutexattr_destroy(&robust);
    segment->ready = TRUE;
}

/*
 * Any user can create a file in /dev/shm, and whoever can write the cache can forge answers. So check the
 * owner.
 */
static gboolean
is_private(const struct stat *segment, const char *folder)
{
    struct stat status;
    return (segment->st_mode & (S_IRWXG | S_IRWXO)) == 0 &&
           (segment->st_uid == geteuid() || (stat(folder, &status) == 0 && segment->st_uid == status.st_uid));
}

static gboolean
map_segment(Shm *shm, const char *folder, guint cache_mb, GError **error)
{
    g_autofree char *path = g_build_filename(SEGMENT_FOLDER, shm->name, NULL);
    struct stat status;
    /* In two steps: under fs.protected_regular, not even root may use O_CREAT on another user's segment. */
    shm->fd = shm_open(shm->name, O_RDWR, 0);
    if (shm->fd < 0 && errno == ENOENT)
        shm->fd = shm_open(shm->name, O_RDWR | O_CREAT | O_EXCL, 0600);
    if (shm->fd < 0 || fstat(shm->fd, &status) != 0)
        return fail_system(error, "open the shared memory", path);
    if (!is_private(&status, folder))
        return fail_with(error, ERROR_SETTINGS,
                         "the shared memory %s is open to a user who does not own %s: run rowsay as that "
                         "user, or remove the memory",
                         path, folder);
    lock_file(shm->fd, LOCK_SH);

    shm->size = status.st_size;
    if (shm->size <= sizeof(Segment)) {
        remove_orphans();
        shm->size = sizeof(Segment) + affordable_mb(shm->fd, cache_mb) * MEGABYTE;
        if (shm->size == sizeof(Segment))
            return fail_with(error, ERROR_SETTINGS, SEGMENT_FOLDER " is full: enlarge it, or make room");
    }
    if ((gsize)status.st_blocks * S_BLKSIZE < shm->size && !reserve(shm, error))
        return FALSE;
    void *memory = mmap(NULL, shm->size, PROT_READ | PROT_WRITE, MAP_SHARED, shm->fd, 0);
    if (memory == MAP_FAILED)
        return fail_system(error, "map the shared memory", path);
    shm->segment = memory;
    if (!shm->segment->ready)
        initialise(shm->segment, folder, shm->size - sizeof(Segment));
    return TRUE;
}

Shm *
shm_attach(const char *state_folder, guint cache_mb, GError **error)
{
    g_autofree char *folder = g_canonicalize_filename(state_folder, NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        fail_system(error, "make the state folder", folder);
        return NULL;
    }
    g_auto(Descriptor) turn = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (turn < 0) {
        fail_system(error, "open the state folder", folder);
        return NULL;
    }

    g_autoptr(Shm) shm = g_new0(Shm, 1);
    shm->fd = -1;
    lock_file(turn, LOCK_EX);
    shm->name = name_folder(folder, error);
    gboolean mapped = shm->name != NULL && map_segment(shm, folder, cache_mb, error);
    lock_file(turn, LOCK_UN);
    return mapped ? g_steal_pointer(&shm) : NULL;
}

void
shm_detach(Shm *shm)
{
    if (shm == NULL)
        return;
    if (shm->segment != NULL)
        munmap(shm->segment, shm->size);
    if (shm->fd >= 0)
        close(shm->fd);
    g_free(shm->name);
    g_free(shm);
}

void
shm_remove(Shm *shm)
{
    shm_unlink(shm->name);
}
