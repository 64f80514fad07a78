#include "store/queue/queue.h"

#include "base/text.h"
#include "store/queue/wakeup.h"
#include "store/shape.h"

#define PRUNED_AT_ONCE 500

const char *const job_state_names[] = { "queued", "running", "succeeded", "dead", "cancelled", NULL };

/* Compares as JSON, so that spacing and the order of members do not matter. */
static gboolean
is_same_input(const char *one, const char *other)
{
    g_autoptr(json_object) first = json_parse(one, strlen(one), JOB_INPUT_DEPTH, NULL);
    g_autoptr(json_object) second = json_parse(other, strlen(other), JOB_INPUT_DEPTH, NULL);
    return json_object_equal(first, second);
}

/*
 * The id, workflow and input of an existing job with the same key or, if there is no key, of an identical
 * queued one.
 */
static StoreRows *
find_earlier(Store *store, const NewJob *job, GError **error)
{
    if (job->key != NULL)
        return store_query(
            store,
            "SELECT id, workflow, input FROM jobs WHERE owner = COALESCE($1, '') AND idempotency_key = $2",
            STORE_ARGS(job->owner, job->key), error);
    return store_query(store,
                       "SELECT id, workflow, input FROM jobs WHERE state = 'queued' AND attempts = 0"
                       " AND owner = COALESCE($1, '') AND workflow = $2 AND input = $3 LIMIT 1",
                       STORE_ARGS(job->owner, job->workflow, job->input), error);
}

static char *
insert(Store *store, const NewJob *job, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    return store_execute(store,
                         "INSERT INTO jobs (id, workflow, owner, idempotency_key, schedule, input, state,"
                         " attempts, lease, due_at, created_at, traceparent)"
                         " VALUES ($1, $2, COALESCE($3, ''), $4, $5, $6, 'queued', 0, 0, $7, $7, $8)",
                         STORE_ARGS(id, job->workflow, job->owner, job->key, job->schedule, job->input,
                                    store_now(), job->traceparent),
                         error)
               ? g_strdup(id)
               : NULL;
}

static char *
insert_unless_known(Store *store, const NewJob *job, gboolean *repeated, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autoptr(StoreRows) earlier = transaction != NULL ? find_earlier(store, job, error) : NULL;
    if (earlier == NULL)
        return NULL;
    *repeated = store_next(earlier);
    if (*repeated && !(g_str_equal(store_text(earlier, 1), job->workflow) &&
                       is_same_input(store_text(earlier, 2), job->input)))
        return fail_null(error, ERROR_CONFLICT,
                         "this Idempotency-Key was used for another workflow or input (%s); use a new key",
                         store_text(earlier, 0));
    g_autofree char *id = *repeated ? g_strdup(store_text(earlier, 0)) : insert(store, job, error);
    return id != NULL && store_commit(transaction, error) ? g_steal_pointer(&id) : NULL;
}

char *
queue_add(Store *store, const NewJob *job, gboolean *repeated, GError **error)
{
    gboolean known = FALSE;
    char *id = job->key != NULL || job->coalesce ? insert_unless_known(store, job, &known, error)
                                                 : insert(store, job, error);
    if (id != NULL && !known)
        wakeup_send(store);
    if (repeated != NULL)
        *repeated = known;
    return id;
}

int
queue_state(Store *store, Viewer viewer, const char *id, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT state FROM jobs WHERE id = $1 AND (owner = COALESCE($2, '') OR $3 = 1)",
                    STORE_ARGS(id, viewer.user, viewer.admin), error);
    if (rows == NULL || !(store_next(rows) || shape_fail_missing("workflow", error)))
        return -1;
    return text_choice(store_text(rows, 0), job_state_names);
}

gboolean
queue_cancel(Store *store, Viewer viewer, const char *id, GError **error)
{
    if (!store_execute(store,
                       "UPDATE jobs SET state = 'cancelled', due_at = NULL, finished_at = $4 WHERE id = $1"
                       " AND (owner = COALESCE($2, '') OR $3 = 1) AND state IN ('queued', 'running', 'dead')",
                       STORE_ARGS(id, viewer.user, viewer.admin, store_now()), error))
        return FALSE;
    int state = queue_state(store, viewer, id, error);
    if (state == JOB_SUCCEEDED)
        return fail_with(error, ERROR_CONFLICT, "it is too late to cancel: this workflow has succeeded");
    return state >= 0;
}

gboolean
queue_retry(Store *store, Viewer viewer, const char *id, GError **error)
{
    gint64 changed = store_change(
        store,
        "UPDATE jobs SET state = 'queued', attempts = 0, due_at = $4, finished_at = NULL WHERE id = $1"
        " AND (owner = COALESCE($2, '') OR $3 = 1) AND state IN ('dead', 'cancelled')",
        STORE_ARGS(id, viewer.user, viewer.admin, store_now()), error);
    if (changed > 0)
        wakeup_send(store);
    if (changed != 0)
        return changed > 0;
    int state = queue_state(store, viewer, id, error);
    return state >= 0 && fail_with(error, ERROR_CONFLICT,
                                   "only a dead or cancelled workflow can be retried; this one is %s",
                                   job_state_names[state]);
}

gint64
queue_prune(Store *store, double seconds, GError **error)
{
    return store_change(store,
                        "DELETE FROM jobs WHERE id IN"
                        " (SELECT id FROM jobs WHERE finished_at < $1 LIMIT $2 FOR UPDATE SKIP LOCKED)",
                        STORE_ARGS(store_now() - (gint64)(seconds * 1000), PRUNED_AT_ONCE), error);
}
