#include "jobs/lease_keeper.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#define POLL_SECONDS 0.2
#define RENEWALS_PER_LEASE 3

/*
 * The two ends of a socket pair. The work and the keeper each tell the other to stop by shutting their end.
 */
enum { WORK_END, KEEPER_END };

struct LeaseKeeper {
    Store *store;
    const Job *job;
    double lease;
    Deadline outer;
    double grace;
    int ends[2];
    pthread_t thread;
};

/* Whether the work may go on. If the store cannot be reached, it may until the lease would have run out. */
static gboolean
keep_lease(const LeaseKeeper *keeper, Deadline *expiry)
{
    g_autoptr(GError) error = NULL;
    Deadline renewed = deadline_within(DEADLINE_NONE, keeper->lease);
    if (keeper->lease - deadline_seconds_left(*expiry) < keeper->lease / RENEWALS_PER_LEASE)
        lease_check(keeper->store, keeper->job, &error);
    else if (lease_renew(keeper->store, keeper->job, keeper->lease, &error))
        *expiry = renewed;
    return error == NULL || (!error_is(error, ERROR_CANCELLED) && !deadline_passed(*expiry));
}

static void *
run_keeper(void *data)
{
    const LeaseKeeper *keeper = data;
    Deadline expiry = deadline_within(DEADLINE_NONE, keeper->lease);
    Deadline limit = keeper->outer;
    double interval = MIN(POLL_SECONDS, keeper->lease / RENEWALS_PER_LEASE);
    for (;;) {
        WaitResult waited = deadline_wait(deadline_within(limit, interval), keeper->ends[KEEPER_END], POLLIN);
        if (waited == WAIT_CANCELLED)
            limit = deadline_within(DEADLINE_NONE, keeper->grace);
        else if (waited == WAIT_READY || deadline_passed(limit) || !keep_lease(keeper, &expiry))
            break;
    }
    shutdown(keeper->ends[KEEPER_END], SHUT_RDWR);
    return NULL;
}

static void
close_ends(const LeaseKeeper *keeper)
{
    close(keeper->ends[WORK_END]);
    close(keeper->ends[KEEPER_END]);
}

LeaseKeeper *
lease_keeper_start(const Services *services, const Job *job, Deadline outer, double grace, GError **error)
{
    g_autofree LeaseKeeper *keeper = g_new(LeaseKeeper, 1);
    *keeper = (LeaseKeeper){ services->store, job, services->settings->jobs.lease, outer, grace };
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, keeper->ends) != 0)
        return fail_null(error, ERROR_BUSY, "cannot start the job: %s", g_strerror(errno));
    int failure = pthread_create(&keeper->thread, NULL, run_keeper, keeper);
    if (failure == 0)
        return g_steal_pointer(&keeper);
    close_ends(keeper);
    return fail_null(error, ERROR_BUSY, "cannot start the job: %s", g_strerror(failure));
}

Deadline
lease_keeper_deadline(const LeaseKeeper *keeper)
{
    return (Deadline){ .at = G_MAXINT64, .client_fd = keeper->ends[WORK_END] };
}

void
lease_keeper_free(LeaseKeeper *keeper)
{
    shutdown(keeper->ends[WORK_END], SHUT_RDWR);
    pthread_join(keeper->thread, NULL);
    close_ends(keeper);
    g_free(keeper);
}
