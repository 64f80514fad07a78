#include "db/slots.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.h"

/* Slot n is byte n. One who has waited since time t locks byte QUEUE_START + t, so order is by offset. */
#define QUEUE_START ((gint64)1 << 32)
/* The file's content is the bell, and then each slot's note. */
#define NOTE_OFFSET(slot) ((off_t)sizeof(SlotNote) * ((slot) + 1))

struct Slots {
    char *state_folder;
    char *file_name;
    guint count;
    guint held_count;
    gboolean *held; /* this descriptor's own locks never stand in its way, so they are listed here */
    int fd;         /* or -1 */
    guint *bell;    /* the file's first word: a futex */
    gint64 place;   /* the byte locked in the queue, or 0 */
};

Slots *
slots_new(const char *state_folder, const char *source_name, guint count)
{
    Slots *slots = g_new0(Slots, 1);
    g_autofree char *escaped = g_uri_escape_string(source_name, NULL, TRUE);
    slots->state_folder = g_strdup(state_folder);
    slots->file_name = g_strconcat(escaped, ".lock", NULL);
    slots->count = count;
    slots->held = g_new0(gboolean, count);
    slots->fd = -1;
    return slots;
}

void
slots_free(Slots *slots)
{
    slots_close_if_unused(slots);
    g_free(slots->state_folder);
    g_free(slots->file_name);
    g_free(slots->held);
    g_free(slots);
}

static gboolean
open_file(Slots *slots, int folder)
{
    int fd = openat(folder, slots->file_name, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (fd < 0)
        return FALSE;
    void *bell = MAP_FAILED;
    /* Writing to a hole through the mapping would be a SIGBUS on a full disk. */
    errno = posix_fallocate(fd, 0, sizeof *slots->bell);
    if (errno == 0)
        bell = mmap(NULL, sizeof *slots->bell, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (bell == MAP_FAILED) {
        close(fd);
        return FALSE;
    }
    slots->fd = fd;
    slots->bell = bell;
    return TRUE;
}

gboolean
slots_open(Slots *slots, GError **error)
{
    if (slots->fd >= 0)
        return TRUE;
    g_autofree char *path = g_build_filename(slots->state_folder, "connections", NULL);
    int folder = g_mkdir_with_parents(path, 0700) == 0
                     ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW)
                     : -1;
    if (folder < 0 || !open_file(slots, folder))
        g_set_error(error, ROWSAY_ERROR, ERROR_SETTINGS,
                    "cannot write in %s: %s; set state in [server] to a folder of this user's", path,
                    g_strerror(errno));
    if (folder >= 0)
        close(folder);
    return slots->fd >= 0;
}

void
slots_close_if_unused(Slots *slots)
{
    if (slots->fd < 0 || slots->held_count > 0)
        return;
    munmap(slots->bell, sizeof *slots->bell);
    close(slots->fd);
    slots->fd = -1;
}

static gboolean
set_lock(const Slots *slots, short type, gint64 byte)
{
    struct flock lock = { .l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1 };
    return fcntl(slots->fd, F_OFD_SETLK, &lock) == 0;
}

static gboolean
is_locked_by_another(const Slots *slots, gint64 start, gint64 length)
{
    struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = start, .l_len = length };
    return fcntl(slots->fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

/* The first free slot at or after `slot`, or else the count of slots. */
static guint
next_free(const Slots *slots, guint slot)
{
    while (slot < slots->count && (slots->held[slot] || is_locked_by_another(slots, slot, 1)))
        slot++;
    return slot;
}

static gboolean
hold(Slots *slots, guint slot)
{
    if (slots->held[slot] || !set_lock(slots, F_WRLCK, slot))
        return FALSE;
    slots->held[slot] = TRUE;
    slots->held_count++;
    return TRUE;
}

gboolean
slots_take(Slots *slots, gint64 since, guint *slot)
{
    *slot = next_free(slots, 0);
    if (*slot < slots->count && is_locked_by_another(slots, QUEUE_START, since))
        *slot = next_free(slots, *slot + 1);
    while (*slot < slots->count && !hold(slots, *slot))
        *slot = next_free(slots, *slot + 1);
    return *slot < slots->count;
}

void
slots_release(Slots *slots, guint slot)
{
    set_lock(slots, F_UNLCK, slot);
    slots->held[slot] = FALSE;
    slots->held_count--;
}

guint
slots_held(const Slots *slots)
{
    return slots->held_count;
}

SlotNote
slots_read_note(const Slots *slots, guint slot)
{
    SlotNote note = { "" };
    if (pread(slots->fd, note.text, sizeof note.text - 1, NOTE_OFFSET(slot)) <= 0 ||
        note.text[strspn(note.text, "0123456789abcdef")] != '\0')
        return (SlotNote){ "" };
    return note;
}

/* On a full disk the note is lost, which is no reason to refuse a query. */
void
slots_write_note(const Slots *slots, guint slot, SlotNote note)
{
    G_GNUC_UNUSED ssize_t written = pwrite(slots->fd, &note, sizeof note, NOTE_OFFSET(slot));
}

gboolean
slots_take_noted(Slots *slots, guint *slot)
{
    for (; *slot < slots->count; ++*slot) {
        if (*slots_read_note(slots, *slot).text != '\0' && hold(slots, *slot))
            return TRUE;
    }
    return FALSE;
}

void
slots_join_queue(Slots *slots, gint64 since)
{
    if (slots->place == 0 && set_lock(slots, F_RDLCK, QUEUE_START + since))
        slots->place = QUEUE_START + since;
    slots_ring_bell(slots);
}

void
slots_leave_queue(Slots *slots)
{
    if (slots->place != 0)
        set_lock(slots, F_UNLCK, slots->place);
    slots->place = 0;
}

gboolean
slots_are_wanted(const Slots *slots, gint64 before)
{
    return is_locked_by_another(slots, QUEUE_START, before) && next_free(slots, 0) == slots->count;
}

guint
slots_bell_count(const Slots *slots)
{
    return g_atomic_int_get(slots->bell);
}

void
slots_await_bell(const Slots *slots, guint count, gint64 microseconds)
{
    struct timespec timeout = { microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC * 1000 };
    syscall(SYS_futex, slots->bell, FUTEX_WAIT, count, &timeout);
}

void
slots_ring_bell(Slots *slots)
{
    g_atomic_int_inc(slots->bell);
    syscall(SYS_futex, slots->bell, FUTEX_WAKE, G_MAXINT);
}
