/* The queue as users and operators see it. */
#include "store/queue/queue.h"
#include "store/shape.h"
#include "store/uploads/name.h"

/* `column`, or NULL in a job about an upload that is not of the user $1. */
// clang-format off
#define UNLESS_PRIVATE(column)                                                                               \
    "CASE WHEN owner = $1 OR NOT (" NAMES_UPLOAD("input") " OR EXISTS (SELECT 1 FROM pins"                   \
    " WHERE " IS_UPLOAD("source") " AND input LIKE '%' || pins.id || '%')) THEN " column " END"
// clang-format on

#define SUMMARY_COLUMNS                                                                                      \
    "id, workflow, NULLIF(owner, ''), state, attempts, schedule, created_at,"                                \
    " CASE WHEN state = 'queued' THEN due_at END, finished_at, " UNLESS_PRIVATE("error")

// clang-format off
#define SUMMARY_MEMBERS                                                                                      \
    { "id" }, { "workflow" }, { "owner" }, { "state" }, { "attempts", MEMBER_INT }, { "schedule" },          \
    { "created_at", MEMBER_TIME }, { "due_at", MEMBER_TIME }, { "finished_at", MEMBER_TIME },                \
    { "error", MEMBER_TREE }
// clang-format on

json_object *
queue_get(Store *store, Viewer viewer, const char *id, GError **error)
{
    static const Member members[] = {
        SUMMARY_MEMBERS, { "input", MEMBER_JSON }, { "result", MEMBER_JSON }, { NULL }
    };
    static const Member step_members[] = { { "name" }, { "result", MEMBER_JSON }, { NULL } };

    g_autoptr(json_object) job =
        shape_row(store,
                  "SELECT " SUMMARY_COLUMNS
                  ", " UNLESS_PRIVATE("input") ", CASE WHEN owner = $1 THEN result END"
                                               " FROM jobs WHERE id = $2 AND (owner = $1 OR $3 = 1)",
                  STORE_ARGS(store_owner(viewer.user), id, viewer.admin), members, "workflow", error);
    if (job == NULL)
        return NULL;
    json_object *steps = shape_rows(
        store,
        "SELECT name, CASE WHEN owner = $1 THEN job_steps.result END FROM job_steps JOIN jobs ON id = job"
        " WHERE job = $2 AND (owner = $1 OR NOT " IS_UPLOAD("name") ") ORDER BY name",
        STORE_ARGS(store_owner(viewer.user), id), step_members, error);
    return json_set(job, "steps", steps) != NULL ? g_steal_pointer(&job) : NULL;
}

json_object *
queue_list(Store *store, Viewer viewer, const char *state, const char *after, guint limit, GError **error)
{
    static const Member members[] = { SUMMARY_MEMBERS, { NULL } };
    /* "$1 IS NULL OR …" would keep SQLite from its indexes. */
    g_autofree char *sql = g_strdup_printf(
        "SELECT %s FROM jobs WHERE %s AND %s AND %s ORDER BY created_at DESC, id DESC LIMIT $4",
        SUMMARY_COLUMNS, viewer.admin ? "$1 IS NOT NULL" : "owner = $1",
        state == NULL ? "$2 IS NULL" : "state = $2",
        after == NULL ? "$3 IS NULL" : "(created_at, id) < (SELECT created_at, id FROM jobs WHERE id = $3)");
    return shape_rows(store, sql, STORE_ARGS(store_owner(viewer.user), state, after, limit), members, error);
}

json_object *
queue_list_all(Store *store, JobState state, guint limit, GError **error)
{
    return queue_list(store, (Viewer){ .admin = TRUE }, job_state_names[state], NULL, limit, error);
}

#define ALIKE(which)                                                                                         \
    "SELECT workflow, state, finished_at - created_at AS ms, count(*) AS jobs FROM jobs WHERE " which        \
    " GROUP BY 1, 2, 3"
#define COUNT_OF(state) ", CAST(sum(CASE WHEN state = '" state "' THEN jobs ELSE 0 END) AS BIGINT)"
#define PERCENTILE(percent)                                                                                  \
    ", min(ms) FILTER (WHERE state = 'succeeded' AND 100 * so_far >= " percent " * total)"

json_object *
queue_tally(Store *store, double seconds, GError **error)
{
    static const Member members[] = {
        { "workflow" },
        { "queued", MEMBER_INT },
        { "running", MEMBER_INT },
        { "succeeded", MEMBER_INT },
        { "dead", MEMBER_INT },
        { "cancelled", MEMBER_INT },
        { "p50_ms", MEMBER_INT },
        { "p95_ms", MEMBER_INT },
        { "p99_ms", MEMBER_INT },
        { NULL },
    };
    // clang-format off
    static const char sql[] =
        "SELECT workflow"
        COUNT_OF("queued") COUNT_OF("running") COUNT_OF("succeeded") COUNT_OF("dead") COUNT_OF("cancelled")
        PERCENTILE("50") PERCENTILE("95") PERCENTILE("99")
        " FROM (SELECT *, sum(jobs) OVER (PARTITION BY workflow, state ORDER BY ms) AS so_far,"
        "                 sum(jobs) OVER (PARTITION BY workflow, state) AS total"
        /* With OR, SQLite would read every job that is kept. */
        "       FROM (" ALIKE("due_at IS NOT NULL") " UNION ALL " ALIKE("finished_at >= $1") ") AS alike) AS ranked"
        " GROUP BY workflow ORDER BY workflow";
    // clang-format on
    return shape_rows(store, sql, STORE_ARGS(store_now() - (gint64)(seconds * 1000)), members, error);
}
