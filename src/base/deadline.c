#include "base/deadline.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sodium.h>

#define LONGEST_POLL_SECONDS 3600

Deadline
deadline_within(Deadline outer, double seconds)
{
    gint64 at = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    outer.at = MIN(outer.at, at);
    return outer;
}

Deadline
deadline_in_background(Deadline deadline, const char *user)
{
    deadline.background_user = user != NULL ? user : "";
    return deadline;
}

double
deadline_seconds_left(Deadline deadline)
{
    return fmax(0, (double)(deadline.at - g_get_monotonic_time()) / G_USEC_PER_SEC);
}

int
deadline_ms_left(Deadline deadline)
{
    return (int)ceil(1000 * fmin(deadline_seconds_left(deadline), LONGEST_POLL_SECONDS));
}

gboolean
deadline_passed(Deadline deadline)
{
    return g_get_monotonic_time() >= deadline.at;
}

gboolean
deadline_cancelled(Deadline deadline)
{
    struct pollfd client = { .fd = deadline.client_fd, .events = POLLRDHUP };
    return deadline.client_fd >= 0 && poll(&client, 1, 0) > 0;
}

WaitResult
deadline_wait(Deadline deadline, int fd, short events)
{
    struct pollfd watched[] = { { .fd = deadline.client_fd, .events = POLLRDHUP },
                                { .fd = fd, .events = events } };
    do {
        int ready = poll(watched, G_N_ELEMENTS(watched), deadline_ms_left(deadline));
        if (ready > 0)
            return watched[0].revents != 0 ? WAIT_CANCELLED : WAIT_READY;
        if (ready < 0 && errno != EINTR)
            return WAIT_CANCELLED;
    } while (!deadline_passed(deadline));
    return WAIT_TIMED_OUT;
}

WaitResult
deadline_sleep(Deadline deadline, double seconds)
{
    Deadline alarm = deadline_within(deadline, seconds);
    if (deadline_wait(alarm, -1, 0) == WAIT_CANCELLED)
        return WAIT_CANCELLED;
    return alarm.at < deadline.at ? WAIT_READY : WAIT_TIMED_OUT;
}

gboolean
fail_cancelled(GError **error)
{
    return fail_with(error, ERROR_CANCELLED, "stopped before it finished");
}

double
backoff_seconds(guint attempt, double base, double most)
{
    /* Not GLib's generator: forked workers would inherit one sequence and retry in step. */
    double jitter = 0.75 + randombytes_uniform(1000) / 4000.0;
    return fmin(most, ldexp(base, (int)MIN(attempt, 32) - 1)) * jitter;
}

double
elapsed_ms(gint64 since)
{
    return (double)(g_get_monotonic_time() - since) / 1000;
}
