#include "jobs/runner.h"

#include <pthread.h>
#include <unistd.h>

#include "catalog/orphans.h"
#include "jobs/attempt.h"
#include "jobs/changes.h"
#include "jobs/hooks.h"
#include "jobs/indexer.h"
#include "jobs/scheduler.h"
#include "jobs/tutor.h"
#include "shm/counters.h"
#include "store/queue/wakeup.h"
#include "store/sources/cache_invalidation.h"
#include "uploads/follow.h"

#define SHORTEST_WAIT_SECONDS 0.002
#define ROUND_SECONDS 1.0
#define PRUNING_SECONDS 60.0
#define COMPLAINT_SECONDS 60.0

typedef struct {
    Services *services;
    Deadline lifetime;
    int wakeup;
    pthread_mutex_t poll_lock; /* held by the one idle thread that watches the queue */
    WriteGroup writes;
} Runner;

static void
log_failure(const Runner *runner, const GError *error)
{
    if (shm_at_most_every(runner->services->shm, "runner-complaint", COMPLAINT_SECONDS))
        log_error("background work is held up: %s", error->message);
}

/*
 * Waits for a job and claims it. A wakeup may arrive before its job is committed, so after one the queue is
 * polled at short, doubling intervals. It is also polled every ROUND_SECONDS, for jobs that other machines
 * have added.
 */
static Job *
await_job(const Runner *runner)
{
    Store *store = runner->services->store;
    double most = SHORTEST_WAIT_SECONDS;
    while (!deadline_cancelled(runner->lifetime)) {
        g_autoptr(GError) error = NULL;
        double seconds = lease_seconds_to_wait(store, most, &error);
        Job *job =
            seconds == 0 ? lease_claim(store, NULL, runner->services->settings->jobs.lease, &error) : NULL;
        if (job != NULL)
            return job;
        if (error != NULL)
            log_failure(runner, error);
        Deadline next_poll = deadline_within(runner->lifetime, seconds > 0 ? seconds : most);
        most = wakeup_wait(runner->wakeup, next_poll) == WAIT_READY ? SHORTEST_WAIT_SECONDS
                                                                    : MIN(2 * most, ROUND_SECONDS);
    }
    return NULL;
}

static void *
run_jobs(void *data)
{
    Runner *runner = data;
    for (;;) {
        pthread_mutex_lock(&runner->poll_lock);
        Job *job = await_job(runner);
        pthread_mutex_unlock(&runner->poll_lock);
        if (job == NULL)
            return NULL;
        while (job != NULL) {
            g_autoptr(Job) current = job;
            job = attempt_in_background(runner->services, current, runner->lifetime, &runner->writes);
        }
    }
}

static gboolean
prune(const Runner *runner, Deadline *due, GError **error)
{
    double keep = runner->services->settings->jobs.keep;
    Deadline share = deadline_within(DEADLINE_NONE, ROUND_SECONDS);
    while (deadline_passed(*due) && !deadline_passed(share)) {
        gint64 pruned = queue_prune(runner->services->store, keep, error);
        if (pruned < 0)
            return FALSE;
        if (pruned == 0)
            *due = deadline_within(DEADLINE_NONE, MIN(keep, PRUNING_SECONDS));
    }
    return TRUE;
}

static void *
run_periodic_tasks(void *data)
{
    const Runner *runner = data;
    Services *services = runner->services;
    Deadline pruning = { 0 };
    do {
        g_autoptr(GError) error = NULL;
        if (!changes_follow(services, &error) ||
            !cache_generations_follow(services->store, services->shm, &error) ||
            !scheduler_tick(services->store, &error) || !hooks_watch_breakers(services, &error) ||
            !prune(runner, &pruning, &error))
            log_failure(runner, error);
    } while (deadline_sleep(runner->lifetime, ROUND_SECONDS) == WAIT_READY);
    return NULL;
}

/*
 * Cancels the queries that dead processes left running. It has its own thread, since it may wait for a
 * source.
 */
static void *
stop_orphans(void *data)
{
    const Runner *runner = data;
    while (deadline_sleep(runner->lifetime, ROUND_SECONDS) == WAIT_READY)
        catalog_stop_orphans(runner->services->catalog, runner->lifetime);
    return NULL;
}

static void *
run_tutor(void *data)
{
    const Runner *runner = data;
    tutor_run(runner->services, runner->lifetime);
    return NULL;
}

static void *
follow_uploads(void *data)
{
    const Runner *runner = data;
    uploads_follow(runner->services, runner->lifetime);
    return NULL;
}

void
runner_run(Services *services, Deadline lifetime)
{
    g_autoptr(GError) error = NULL;
    Runner runner = { services, lifetime, wakeup_listen(services->store, &error), PTHREAD_MUTEX_INITIALIZER,
                      WRITE_GROUP(services->store) };
    if (runner.wakeup < 0)
        log_warning("new jobs may wait a second: %s", error->message);
    static void *(*const fixed_threads[])(void *) = { run_periodic_tasks, stop_orphans, run_tutor,
                                                      follow_uploads };
    guint wanted = G_N_ELEMENTS(fixed_threads) + services->settings->jobs.threads;
    g_autofree pthread_t *threads = g_new(pthread_t, wanted);
    guint started = 0;
    while (started < wanted &&
           pthread_create(&threads[started], NULL,
                          started < G_N_ELEMENTS(fixed_threads) ? fixed_threads[started] : run_jobs,
                          &runner) == 0)
        started++;
    if (started < wanted)
        log_error("the system gave the runner only %u of its %u threads", started, wanted);

    indexer_run(services, lifetime);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    if (runner.wakeup >= 0)
        close(runner.wakeup);
}
