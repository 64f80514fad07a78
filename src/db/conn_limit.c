#include "db/conn_limit.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.h"

/*
 * Slot n is byte n. A process that has waited since time t locks byte QUEUE_START + t, so the queue is in
 * byte order.
 */
#define QUEUE_START ((gint64)1 << 32)
/* The file holds the count of wakeups, and then each slot's note. */
#define NOTE_OFFSET(slot) ((off_t)sizeof(SlotNote) * ((slot) + 1))

struct ConnLimit {
    char *state_folder;
    char *file_name;
    guint count;
    guint held_count;
    gboolean *held; /* the slots held here: a test for locks does not show a descriptor's own */
    int fd;         /* or -1 */
    guint *wakeup;  /* the file's first word: a futex */
    gint64 place;   /* the byte locked in the queue, or 0 */
};

ConnLimit *
conn_limit_new(const char *state_folder, const char *source_name, guint count)
{
    ConnLimit *limit = g_new0(ConnLimit, 1);
    g_autofree char *escaped = g_uri_escape_string(source_name, NULL, TRUE);
    limit->state_folder = g_strdup(state_folder);
    limit->file_name = g_strconcat(escaped, ".lock", NULL);
    limit->count = count;
    limit->held = g_new0(gboolean, count);
    limit->fd = -1;
    return limit;
}

void
conn_limit_free(ConnLimit *limit)
{
    conn_limit_close_if_unused(limit);
    g_free(limit->state_folder);
    g_free(limit->file_name);
    g_free(limit->held);
    g_free(limit);
}

static gboolean
open_file(ConnLimit *limit, int folder)
{
    int fd = openat(folder, limit->file_name, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (fd < 0)
        return FALSE;
    void *wakeup = MAP_FAILED;
    /* Allocate the word first: writing to a hole through the mapping would raise SIGBUS on a full disk. */
    errno = posix_fallocate(fd, 0, sizeof *limit->wakeup);
    if (errno == 0)
        wakeup = mmap(NULL, sizeof *limit->wakeup, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (wakeup == MAP_FAILED) {
        close(fd);
        return FALSE;
    }
    limit->fd = fd;
    limit->wakeup = wakeup;
    return TRUE;
}

gboolean
conn_limit_open(ConnLimit *limit, GError **error)
{
    if (limit->fd >= 0)
        return TRUE;
    g_autofree char *path = g_build_filename(limit->state_folder, "connections", NULL);
    int folder = g_mkdir_with_parents(path, 0700) == 0
                     ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW)
                     : -1;
    if (folder < 0 || !open_file(limit, folder))
        g_set_error(error, ROWSAY_ERROR, ERROR_SETTINGS,
                    "cannot write in %s: %s; set state in [server] to a folder of this user's", path,
                    g_strerror(errno));
    if (folder >= 0)
        close(folder);
    return limit->fd >= 0;
}

void
conn_limit_close_if_unused(ConnLimit *limit)
{
    if (limit->fd < 0 || limit->held_count > 0)
        return;
    munmap(limit->wakeup, sizeof *limit->wakeup);
    close(limit->fd);
    limit->fd = -1;
}

static gboolean
set_lock(const ConnLimit *limit, short type, gint64 byte)
{
    struct flock lock = { .l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1 };
    return fcntl(limit->fd, F_OFD_SETLK, &lock) == 0;
}

static gboolean
is_locked_by_another(const ConnLimit *limit, gint64 start, gint64 length)
{
    struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = start, .l_len = length };
    return fcntl(limit->fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

/* The first free slot at or after `slot`, or else the count of slots. */
static guint
next_free(const ConnLimit *limit, guint slot)
{
    while (slot < limit->count && (limit->held[slot] || is_locked_by_another(limit, slot, 1)))
        slot++;
    return slot;
}

static gboolean
hold(ConnLimit *limit, guint slot)
{
    if (limit->held[slot] || !set_lock(limit, F_WRLCK, slot))
        return FALSE;
    limit->held[slot] = TRUE;
    limit->held_count++;
    return TRUE;
}

gboolean
conn_limit_take(ConnLimit *limit, gint64 since, guint *slot)
{
    *slot = next_free(limit, 0);
    if (*slot < limit->count && is_locked_by_another(limit, QUEUE_START, since))
        *slot = next_free(limit, *slot + 1);
    while (*slot < limit->count && !hold(limit, *slot))
        *slot = next_free(limit, *slot + 1);
    return *slot < limit->count;
}

void
conn_limit_release(ConnLimit *limit, guint slot)
{
    set_lock(limit, F_UNLCK, slot);
    limit->held[slot] = FALSE;
    limit->held_count--;
}

guint
conn_limit_held(const ConnLimit *limit)
{
    return limit->held_count;
}

SlotNote
conn_limit_read_note(const ConnLimit *limit, guint slot)
{
    SlotNote note = { "" };
    if (pread(limit->fd, note.text, sizeof note.text - 1, NOTE_OFFSET(slot)) <= 0 ||
        note.text[strspn(note.text, "0123456789abcdef")] != '\0')
        return (SlotNote){ "" };
    return note;
}

/* On a full disk the note is lost, which is no reason to refuse a query. */
void
conn_limit_write_note(const ConnLimit *limit, guint slot, SlotNote note)
{
    G_GNUC_UNUSED ssize_t written = pwrite(limit->fd, &note, sizeof note, NOTE_OFFSET(slot));
}

gboolean
conn_limit_take_noted(ConnLimit *limit, guint *slot)
{
    for (; *slot < limit->count; ++*slot) {
        if (*conn_limit_read_note(limit, *slot).text != '\0' && hold(limit, *slot))
            return TRUE;
    }
    return FALSE;
}

void
conn_limit_join_queue(ConnLimit *limit, gint64 since)
{
    if (limit->place == 0 && set_lock(limit, F_RDLCK, QUEUE_START + since))
        limit->place = QUEUE_START + since;
    conn_limit_wake(limit);
}

void
conn_limit_leave_queue(ConnLimit *limit)
{
    if (limit->place != 0)
        set_lock(limit, F_UNLCK, limit->place);
    limit->place = 0;
}

gboolean
conn_limit_is_wanted(const ConnLimit *limit, gint64 before)
{
    return is_locked_by_another(limit, QUEUE_START, before) && next_free(limit, 0) == limit->count;
}

guint
conn_limit_wakeups(const ConnLimit *limit)
{
    return g_atomic_int_get(limit->wakeup);
}

void
conn_limit_await_wakeup(const ConnLimit *limit, guint count, gint64 microseconds)
{
    struct timespec timeout = { microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC * 1000 };
    syscall(SYS_futex, limit->wakeup, FUTEX_WAIT, count, &timeout);
}

void
conn_limit_wake(ConnLimit *limit)
{
    g_atomic_int_inc(limit->wakeup);
    syscall(SYS_futex, limit->wakeup, FUTEX_WAKE, G_MAXINT);
}
