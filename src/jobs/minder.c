#include "jobs/minder.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#define LOOK_SECONDS 0.2
#define RENEWALS_PER_LEASE 3

/* Either side tells the other that it is done by hanging up. */
enum { WORK_END, MINDER_END };

struct Minder {
    Store *store;
    const Job *job;
    double lease;
    Deadline outer;
    double grace;
    int ends[2];
    pthread_t thread;
};

/* A store that cannot be reached is borne with until the lease would have run out. */
static gboolean
keep_lease(const Minder *minder, Deadline *expiry)
{
    g_autoptr(GError) error = NULL;
    Deadline renewed = deadline_within(DEADLINE_NONE, minder->lease);
    if (minder->lease - deadline_seconds_left(*expiry) < minder->lease / RENEWALS_PER_LEASE)
        lease_check(minder->store, minder->job, &error);
    else if (lease_renew(minder->store, minder->job, minder->lease, &error))
        *expiry = renewed;
    return error == NULL || (!error_is(error, ERROR_CANCELLED) && !deadline_passed(*expiry));
}

static void *
mind(void *data)
{
    const Minder *minder = data;
    Deadline expiry = deadline_within(DEADLINE_NONE, minder->lease);
    Deadline limit = minder->outer;
    double look = MIN(LOOK_SECONDS, minder->lease / RENEWALS_PER_LEASE);
    for (;;) {
        WaitResult waited = deadline_wait(deadline_within(limit, look), minder->ends[MINDER_END], POLLIN);
        if (waited == WAIT_CANCELLED)
            limit = deadline_within(DEADLINE_NONE, minder->grace);
        else if (waited == WAIT_READY || deadline_passed(limit) || !keep_lease(minder, &expiry))
            break;
    }
    shutdown(minder->ends[MINDER_END], SHUT_RDWR);
    return NULL;
}

static void
close_ends(const Minder *minder)
{
    close(minder->ends[WORK_END]);
    close(minder->ends[MINDER_END]);
}

Minder *
minder_start(const Services *services, const Job *job, Deadline outer, double grace, GError **error)
{
    g_autofree Minder *minder = g_new(Minder, 1);
    *minder = (Minder){ services->store, job, services->settings->jobs.lease, outer, grace };
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, minder->ends) != 0)
        return fail_null(error, ERROR_BUSY, "cannot start the job: %s", g_strerror(errno));
    int failure = pthread_create(&minder->thread, NULL, mind, minder);
    if (failure == 0)
        return g_steal_pointer(&minder);
    close_ends(minder);
    return fail_null(error, ERROR_BUSY, "cannot start the job: %s", g_strerror(failure));
}

Deadline
minder_deadline(const Minder *minder)
{
    return (Deadline){ .at = G_MAXINT64, .client_fd = minder->ends[WORK_END] };
}

void
minder_free(Minder *minder)
{
    shutdown(minder->ends[WORK_END], SHUT_RDWR);
    pthread_join(minder->thread, NULL);
    close_ends(minder);
    g_free(minder);
}
