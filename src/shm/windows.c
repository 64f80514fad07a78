#include "shm/windows.h"

#include "shm/segment.h"

#define PLACES 16 /* how many slots are searched for one name */

/*
 * A window that ends far in the future began before the clock was set back, and counts as ended. One that
 * ends slightly too late is fine: its thread just read the clock after this one did.
 */
static gint64
seconds_left(const WindowSlot *slot, guint seconds, gint64 now)
{
    gint64 left = slot->ends_at - now;
    return left < 2L * seconds ? CLAMP(left, 0, seconds) : 0;
}

/* The slot that has this hash, or else the one whose window ends first. */
static WindowSlot *
find_slot(Segment *segment, guint64 hash, guint seconds, gint64 now)
{
    WindowSlot *first_to_end = NULL;
    for (guint64 step = 0; step < PLACES; step++) {
        WindowSlot *slot = &segment->windows[(hash + step) % MAX_WINDOWS];
        if (slot->hash == hash)
            return slot;
        if (first_to_end == NULL ||
            seconds_left(slot, seconds, now) < seconds_left(first_to_end, seconds, now))
            first_to_end = slot;
    }
    return first_to_end;
}

CountWindow
window_count(Shm *shm, const char *name, guint most, guint seconds, gint64 now)
{
    guint64 hash = segment_hash_name(shm->segment, name);
    segment_lock(&shm->segment->windows_lock);
    WindowSlot *slot = find_slot(shm->segment, hash, seconds, now);
    guint left = slot->hash == hash ? (guint)seconds_left(slot, seconds, now) : 0;
    CountWindow before = { left > 0 ? slot->count : 0, left };
    if (before.count < most)
        *slot = (WindowSlot){ hash, left > 0 ? slot->ends_at : now + seconds, before.count + 1 };
    pthread_mutex_unlock(&shm->segment->windows_lock);
    return before;
}
