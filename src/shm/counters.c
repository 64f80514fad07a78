#include "shm/counters.h"

#include "base/log.h"
#include "shm/segment.h"

_Atomic gint64 *
shm_counter(Shm *shm, const char *name)
{
    guint64 hash = segment_hash_name(shm->segment, name);
    for (guint64 step = 0; step < MAX_COUNTERS; step++) {
        Counter *counter = &shm->segment->counters[(hash + step) % MAX_COUNTERS];
        guint64 owner = counter->hash;
        if (owner == 0 && atomic_compare_exchange_strong(&counter->hash, &owner, hash))
            owner = hash;
        if (owner != hash)
            continue;
        /*
         * Several processes may do this at once, or again after one was killed here: all write the same
         * bytes.
         */
        if (!counter->named) {
            g_strlcpy(counter->name, name, sizeof counter->name);
            counter->named = TRUE;
        }
        return &counter->value;
    }
    log_error("all %d counters are taken, so \"%s\" shares a spare one: restart Rowsay", MAX_COUNTERS, name);
    return &shm->segment->spare_counter;
}

void
shm_counters_list(Shm *shm, const char *prefix, CounterVisitor visit, gpointer data)
{
    for (gsize i = 0; i < MAX_COUNTERS; i++) {
        const Counter *counter = &shm->segment->counters[i];
        if (counter->named && g_str_has_prefix(counter->name, prefix))
            visit(counter->name, counter->value, data);
    }
}

gboolean
shm_at_most_every(Shm *shm, const char *name, double seconds)
{
    return segment_take_turn(shm_counter(shm, name), seconds);
}
