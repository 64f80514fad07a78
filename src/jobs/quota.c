#include "jobs/quota.h"

#include "base/error.h"
#include "chat/extraction.h"
#include "jobs/hooks.h"
#include "jobs/reports/deliver.h"
#include "jobs/work.h"
#include "pipeline/limits/limits.h"
#include "store/owner.h"

/* Added to the time to retry after, since nobody knows how long a job will run. */
#define RETRY_MARGIN_SECONDS 5

/*
 * One row: the number of the owner's waiting and running jobs, and the earliest time at which one of them,
 * other than the newest, may run. The "+" keeps SQLite from using an index that also holds all finished jobs.
 */
static StoreRows *
find_waiting(Store *store, const char *owner, GError **error)
{
    StoreRows *rows = store_query(
        store,
        "SELECT count(*), min(CASE WHEN state = 'running' THEN 0 ELSE due_at END) FILTER (WHERE place > 1)"
        " FROM (SELECT state, due_at, row_number() OVER (ORDER BY +created_at DESC) AS place FROM jobs"
        " WHERE owner = $1 AND state IN ('queued', 'running') AND workflow NOT IN ($2, $3, $4)) AS waiting",
        STORE_ARGS(store_owner(owner), HOOK_WORKFLOW, EXTRACTION_WORKFLOW, DELIVERY_WORKFLOW), error);
    return rows != NULL && store_next(rows) ? rows : NULL;
}

gint64
quota_count(Store *store, const char *owner, GError **error)
{
    g_autoptr(StoreRows) waiting = find_waiting(store, owner, error);
    return waiting != NULL ? store_int(waiting, 0) : -1;
}

static gboolean
check_count(Store *store, const char *owner, guint most, GError **error)
{
    g_autoptr(StoreRows) waiting = find_waiting(store, owner, error);
    if (waiting == NULL || store_int(waiting, 0) <= most)
        return waiting != NULL;
    g_set_error(error, ROWSAY_ERROR, ERROR_RATE_LIMITED,
                "you have reached your limit of %u workflow%s queued or running at once (jobs); "
                "try again when one has ended, or cancel one",
                most, most == 1 ? "" : "s");
    return fail_for_seconds(error,
                            (guint)MAX(store_int(waiting, 1) - store_now(), 0) / 1000 + RETRY_MARGIN_SECONDS);
}

gboolean
quota_check(Services *services, const char *owner, GError **error)
{
    g_autoptr(Account) account = work_find_owner(services->store, owner, error);
    if (account == NULL)
        return FALSE;
    guint most = limits_of(services->settings, account_user(account)).jobs;
    return most == 0 || check_count(services->store, owner, most, error);
}

char *
quota_add_job(Services *services, const NewJob *job, gboolean *repeated, GError **error)
{
    g_autofree char *id = queue_add(services->store, job, repeated, error);
    return id != NULL && (*repeated || quota_check(services, job->owner, error)) ? g_steal_pointer(&id)
                                                                                 : NULL;
}
