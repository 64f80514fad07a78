#include "shm/segment.h"

#include <errno.h>
#include <time.h>

static gboolean
take_over_if_dead(pthread_mutex_t *mutex, int status)
{
    return (status == EOWNERDEAD ? pthread_mutex_consistent(mutex) : status) == 0;
}

void
segment_lock(pthread_mutex_t *mutex)
{
    if (!take_over_if_dead(mutex, pthread_mutex_lock(mutex)))
        g_error("a lock in shared memory is damaged");
}

gboolean
segment_try_lock(pthread_mutex_t *mutex)
{
    return take_over_if_dead(mutex, pthread_mutex_trylock(mutex));
}

gint64
segment_time_after(double seconds)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000 +
           (gint64)(MIN(seconds, G_MAXINT32) * G_USEC_PER_SEC);
}

gboolean
segment_take_turn(_Atomic gint64 *next_turn, double seconds)
{
    gint64 due = *next_turn;
    return segment_now() >= due &&
           atomic_compare_exchange_strong(next_turn, &due, segment_time_after(seconds));
}

guint64
segment_hash_name(const Segment *segment, const char *name)
{
    guint64 hash;
    crypto_shorthash((guchar *)&hash, (const guchar *)name, strlen(name), segment->hash_key);
    return MAX(hash, 1);
}
