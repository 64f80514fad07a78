#include "store/queue/lease.h"

#include "store/queue/wakeup.h"

#define HELD "id = $1 AND lease = $2 AND state = 'running'"

#define CLAIM(which)                                                                                         \
    "UPDATE jobs SET state = 'running', attempts = attempts + 1, lease = lease + 1, due_at = $2 WHERE id ="  \
    " (SELECT id FROM jobs WHERE due_at <= $1 AND " which " ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)" \
    " RETURNING id, workflow, NULLIF(owner, ''), input, schedule, attempts, lease, traceparent,"             \
    " (SELECT time_zone FROM schedules WHERE schedules.id = jobs.schedule)"

void
job_free(Job *job)
{
    g_free(job->id);
    g_free(job->workflow);
    g_free(job->owner);
    g_free(job->input);
    g_free(job->schedule);
    g_free(job->time_zone);
    g_free(job->traceparent);
    g_free(job);
}

static gint64
from_now(double seconds)
{
    return store_now() + (gint64)(seconds * 1000);
}

Job *
lease_claim(Store *store, const char *id, double seconds, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(store, id != NULL ? CLAIM("id = $3") : CLAIM("$3 IS NULL"),
                                            STORE_ARGS(store_now(), from_now(seconds), id), error);
    if (rows == NULL || !store_next(rows))
        return NULL;
    Job *job = g_new(Job, 1);
    *job = (Job){ .id = g_strdup(store_text(rows, 0)),
                  .workflow = g_strdup(store_text(rows, 1)),
                  .owner = g_strdup(store_text(rows, 2)),
                  .input = g_strdup(store_text(rows, 3)),
                  .schedule = g_strdup(store_text(rows, 4)),
                  .time_zone = g_strdup(store_text(rows, 8)),
                  .attempts = (guint)store_int(rows, 5),
                  .lease = store_int(rows, 6),
                  .traceparent = g_strdup(store_text(rows, 7)) };
    return job;
}

double
lease_seconds_to_wait(Store *store, double most, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT due_at FROM jobs WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1",
                    STORE_NO_ARGS, error);
    if (rows == NULL)
        return -1;
    double seconds = store_next(rows) ? (double)(store_int(rows, 0) - store_now()) / 1000 : most;
    return CLAMP(seconds, 0, most);
}

/*
 * Fails with ERROR_CANCELLED if `rows`, the number that a statement with HELD matched, is 0. It is -1 after
 * an error.
 */
static gboolean
was_held(gint64 rows, GError **error)
{
    if (rows == 0)
        return fail_with(error, ERROR_CANCELLED,
                         "the job was cancelled, or another runner has taken it over");
    return rows > 0;
}

gboolean
lease_check(Store *store, const Job *job, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT 1 FROM jobs WHERE " HELD, STORE_ARGS(job->id, job->lease), error);
    return rows != NULL && was_held(store_row_count(rows), error);
}

gboolean
lease_renew(Store *store, const Job *job, double seconds, GError **error)
{
    return was_held(store_change(store, "UPDATE jobs SET due_at = $3 WHERE " HELD,
                                 STORE_ARGS(job->id, job->lease, from_now(seconds)), error),
                    error);
}

char *
lease_recall_step(Store *store, const Job *job, const char *name, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT result FROM job_steps WHERE job = $1 AND name = $2", STORE_ARGS(job->id, name), error);
    return rows != NULL && store_next(rows) ? g_strdup(store_text(rows, 0)) : NULL;
}

gboolean
lease_keep_step(Store *store, const Job *job, const char *name, const char *result, GError **error)
{
    return was_held(
        store_change(store, "INSERT INTO job_steps SELECT id, $3, $4 FROM jobs WHERE " HELD " FOR UPDATE",
                     STORE_ARGS(job->id, job->lease, name, result), error),
        error);
}

gboolean
lease_finish(Store *store, const Job *job, const JobOutcome *outcome, GError **error)
{
    gboolean ends = outcome->state != JOB_QUEUED;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    gint64 changed =
        store_change(store,
                     "UPDATE jobs SET state = $3, attempts = attempts - $4, due_at = NULLIF($5, 0),"
                     " finished_at = NULLIF($6, 0), result = $7, error = $8 WHERE " HELD,
                     STORE_ARGS(job->id, job->lease, job_state_names[outcome->state], outcome->uncounted,
                                ends ? 0 : from_now(outcome->pause), ends ? store_now() : 0, outcome->result,
                                outcome->error),
                     error);
    if (!ends)
        wakeup_send(store);
    return was_held(changed, error) &&
           (outcome->state != JOB_SUCCEEDED ||
            store_execute(store, "DELETE FROM job_steps WHERE job = $1", STORE_ARGS(job->id), error)) &&
           store_commit(transaction, error);
}

gboolean
lease_discard(Store *store, const Job *job, GError **error)
{
    return was_held(
        store_change(store, "DELETE FROM jobs WHERE " HELD, STORE_ARGS(job->id, job->lease), error), error);
}
