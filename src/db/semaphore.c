#include "db/semaphore.h"

#include "db/conn_limit.h"

/* Nothing signals a permit that is freed, so a waiter looks again, less often as time goes by. */
#define SHORTEST_PAUSE_SECONDS 0.0005
#define LONGEST_PAUSE_SECONDS 0.05

/* Each permit has its own descriptor, so its locks also exclude this process's other threads. */
struct Permit {
    ConnLimit *limit;
    guint slot;
};

static gboolean
wait_for_slot(Permit *permit, Deadline deadline, GError **error)
{
    gint64 since = g_get_monotonic_time();
    while (!conn_limit_take(permit->limit, since, &permit->slot)) {
        conn_limit_join_queue(permit->limit, since);
        double waited = elapsed_ms(since) / 1000;
        WaitResult paused =
            deadline_sleep(deadline, CLAMP(waited / 8, SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS));
        if (paused == WAIT_CANCELLED)
            return fail_cancelled(error);
        if (paused == WAIT_TIMED_OUT)
            return fail_with(error, ERROR_BUSY, "no turn came in time");
    }
    conn_limit_leave_queue(permit->limit);
    return TRUE;
}

Permit *
semaphore_acquire(const char *state_folder, const char *name, guint count, Deadline deadline, GError **error)
{
    g_autofree Permit *permit = g_new(Permit, 1);
    permit->limit = conn_limit_new(state_folder, name, count);
    if (conn_limit_open(permit->limit, error) && wait_for_slot(permit, deadline, error))
        return g_steal_pointer(&permit);
    conn_limit_free(permit->limit);
    return NULL;
}

void
permit_release(Permit *permit)
{
    conn_limit_release(permit->limit, permit->slot);
    conn_limit_free(permit->limit);
    g_free(permit);
}
