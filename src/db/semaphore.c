#include "db/semaphore.h"

#include "db/slots.h"

/* Nothing signals a permit that is freed, so a waiter looks again, less often as time goes by. */
#define SHORTEST_PAUSE_SECONDS 0.0005
#define LONGEST_PAUSE_SECONDS 0.05

/* Each has a descriptor of its own, so its locks keep out this process's other threads too. */
struct Permit {
    Slots *slots;
    guint slot;
};

static gboolean
wait_for_slot(Permit *permit, Deadline deadline, GError **error)
{
    gint64 since = g_get_monotonic_time();
    while (!slots_take(permit->slots, since, &permit->slot)) {
        slots_join_queue(permit->slots, since);
        double waited = elapsed_ms(since) / 1000;
        WaitResult paused =
            deadline_sleep(deadline, CLAMP(waited / 8, SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS));
        if (paused == WAIT_CANCELLED)
            return fail_cancelled(error);
        if (paused == WAIT_TIMED_OUT)
            return fail_with(error, ERROR_BUSY, "no turn came in time");
    }
    slots_leave_queue(permit->slots);
    return TRUE;
}

Permit *
semaphore_acquire(const char *state_folder, const char *name, guint count, Deadline deadline, GError **error)
{
    g_autofree Permit *permit = g_new(Permit, 1);
    permit->slots = slots_new(state_folder, name, count);
    if (slots_open(permit->slots, error) && wait_for_slot(permit, deadline, error))
        return g_steal_pointer(&permit);
    slots_free(permit->slots);
    return NULL;
}

void
permit_release(Permit *permit)
{
    slots_release(permit->slots, permit->slot);
    slots_free(permit->slots);
    g_free(permit);
}
