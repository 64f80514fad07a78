/* When work must stop: at a time, or as soon as whoever asked for it hangs up. Passed by value. */
#pragma once

#include <glib.h>

#include "base/error.h"

typedef struct {
    gint64 at;     /* on g_get_monotonic_time()'s clock */
    int client_fd; /* a socket: when its peer hangs up, the work is cancelled; or -1 */
    /*
     * For background work (an export, a job or indexing), the user whose share of a source's connections it
     * uses. NULL for a request that someone is waiting on.
     */
    const char *background_user;
} Deadline;

#define DEADLINE_NONE ((Deadline){ .at = G_MAXINT64, .client_fd = -1 })

typedef enum { WAIT_READY, WAIT_TIMED_OUT, WAIT_CANCELLED } WaitResult;

/* The earlier of `outer` and `seconds` from now, for the same client. */
Deadline deadline_within(Deadline outer, double seconds);

/* The same deadline, for background work on behalf of `user`, who may be NULL and must outlive it. */
Deadline deadline_in_background(Deadline deadline, const char *user);

/* Never negative. */
double deadline_seconds_left(Deadline deadline);

/* Rounded up and capped at an hour, for poll() and its like. */
int deadline_ms_left(Deadline deadline);

gboolean deadline_passed(Deadline deadline);

/* Whether the client has hung up. Each check costs a system call. */
gboolean deadline_cancelled(Deadline deadline);

/* Waits until `fd` has one of poll()'s `events`. With an `fd` of -1 it only waits. */
WaitResult deadline_wait(Deadline deadline, int fd, short events);

/* WAIT_READY once `seconds` have passed, unless the deadline or the client's leaving comes first. */
WaitResult deadline_sleep(Deadline deadline, double seconds);

/* Sets ERROR_CANCELLED and returns FALSE. */
gboolean fail_cancelled(GError **error);

/* The pause before retry number `attempt`, from 1: `base` doubled each time up to `most`, with jitter. */
double backoff_seconds(guint attempt, double base, double most);

/* Milliseconds since a reading of g_get_monotonic_time(). */
double elapsed_ms(gint64 since);
