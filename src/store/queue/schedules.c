#include "store/queue/schedules.h"

#include "base/log.h"
#include "base/text.h"
#include "store/shape.h"
#include "store/uploads/name.h"

#define PUT_OFF_MS (3600 * 1000L)
#define VISIBLE "(owner = COALESCE($1, '') OR $2 = 1)"
#define VISIBLE_SCHEDULES                                                                                    \
    "SELECT id, NULLIF(owner, ''), cron, time_zone, workflow,"                                               \
    " CASE WHEN owner = COALESCE($1, '') OR NOT " NAMES_UPLOAD(                                              \
        "input") " THEN input END, created_at, next_at, last_job"                                            \
                 " FROM schedules WHERE " VISIBLE

static const Member members[] = {
    { "id" },
    { "owner" },
    { "cron" },
    { "time_zone" },
    { "workflow" },
    { "input", MEMBER_TREE },
    { "created_at", MEMBER_TIME },
    { "next_at", MEMBER_TIME },
    { "last_workflow_id" },
    { NULL },
};

json_object *
schedule_add(Store *store, const NewSchedule *schedule, gint64 first_at, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    /* In a transaction, so that concurrent requests cannot together exceed the limit. */
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return NULL;
    gint64 added = store_change(
        store,
        "INSERT INTO schedules (id, owner, cron, time_zone, workflow, input, pin, created_at, next_at)"
        " SELECT $1, COALESCE($2, ''), $3, $4, $5, $6, $7, $8, $9"
        " WHERE (SELECT count(*) FROM schedules WHERE owner = COALESCE($2, '')) < $10",
        STORE_ARGS(id, schedule->owner, schedule->cron, schedule->time_zone, schedule->workflow,
                   schedule->input, schedule->pin, store_now(), first_at, SCHEDULES_MAX),
        error);
    if (added < 0 || !store_commit(transaction, error))
        return NULL;
    if (added == 0)
        return fail_null(error, ERROR_CONFLICT, "a user may have %d schedules; delete one first",
                         SCHEDULES_MAX);
    return schedule_get(store, (Viewer){ schedule->owner }, id, error);
}

json_object *
schedule_get(Store *store, Viewer viewer, const char *id, GError **error)
{
    return shape_row(store, VISIBLE_SCHEDULES " AND id = $3", STORE_ARGS(viewer.user, viewer.admin, id),
                     members, "schedule", error);
}

json_object *
schedules_list(Store *store, Viewer viewer, GError **error)
{
    return shape_rows(store, VISIBLE_SCHEDULES " ORDER BY created_at, id",
                      STORE_ARGS(viewer.user, viewer.admin), members, error);
}

gboolean
schedule_delete(Store *store, Viewer viewer, const char *id, GError **error)
{
    return shape_change_row(store, "DELETE FROM schedules WHERE " VISIBLE " AND id = $3",
                            STORE_ARGS(viewer.user, viewer.admin, id), "schedule", error);
}

enum { DUE_ID, DUE_AT, DUE_CRON, DUE_ZONE, DUE_WORKFLOW, DUE_OWNER, DUE_INPUT };

/* Sets the schedule's next time. Returns 1, or 0 if another machine already has, or -1 on an error. */
static gint64
advance(Store *store, const StoreRows *due, gint64 next_at, GError **error)
{
    return store_change(store, "UPDATE schedules SET next_at = $3 WHERE id = $1 AND next_at = $2",
                        STORE_ARGS(store_text(due, DUE_ID), store_int(due, DUE_AT), next_at), error);
}

static gboolean
fire(Store *store, const StoreRows *due, gint64 next_at, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 advanced = transaction != NULL ? advance(store, due, next_at, error) : -1;
    if (advanced <= 0)
        return advanced == 0;
    const NewJob job = { .workflow = store_text(due, DUE_WORKFLOW),
                         .owner = store_text(due, DUE_OWNER),
                         .input = store_text(due, DUE_INPUT),
                         .schedule = store_text(due, DUE_ID) };
    g_autofree char *id = queue_add(store, &job, NULL, error);
    return id != NULL &&
           store_execute(store, "UPDATE schedules SET last_job = $2 WHERE id = $1",
                         STORE_ARGS(job.schedule, id), error) &&
           store_commit(transaction, error);
}

gboolean
schedules_fire(Store *store, gint64 now, NextTime *next_time, GError **error)
{
    g_autoptr(StoreRows) due =
        store_query(store,
                    "SELECT id, next_at, cron, time_zone, workflow, NULLIF(owner, ''), input FROM schedules"
                    " WHERE next_at <= $1 ORDER BY next_at",
                    STORE_ARGS(now), error);
    while (due != NULL && store_next(due)) {
        g_autoptr(GError) fault = NULL;
        gint64 next_at = next_time(store_text(due, DUE_CRON), store_text(due, DUE_ZONE), now, &fault);
        if (fault != NULL)
            log_error("schedule %s is put off by an hour: %s", store_text(due, DUE_ID), fault->message);
        if (fault == NULL ? !fire(store, due, next_at, error)
                          : advance(store, due, now + PUT_OFF_MS, error) < 0)
            return FALSE;
    }
    return due != NULL;
}
