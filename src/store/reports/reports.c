#include "store/reports/reports.h"

#include "base/text.h"
#include "store/shape.h"

#define ALL_REPORTS                                                                                          \
    "SELECT reports.id, NULLIF(reports.owner, ''), board, reports.pin, choices, schedule,"                   \
    " reports.created_at, next_at, ran_at, problem FROM reports LEFT JOIN schedules ON schedules.id = "      \
    "schedule"

static const Member members[] = {
    { "id" },
    { "owner" },
    { "board_id" },
    { "pin", MEMBER_TREE },
    { "choices", MEMBER_TREE },
    { "schedule" },
    { "created_at", MEMBER_TIME },
    { "next_at", MEMBER_TIME },
    { "ran_at", MEMBER_TIME },
    { "problem" },
    { NULL },
};

char *
report_insert(Store *store, const char *owner, const char *board_id, json_object *pin, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    gint64 added = store_change(
        store,
        "INSERT INTO reports (id, owner, board, pin, choices, created_at) SELECT $1, $2, $3, $4, '{}', $5"
        " WHERE (SELECT count(*) FROM reports WHERE owner = $2) < $6",
        STORE_ARGS(id, store_owner(owner), board_id, pin != NULL ? json_text(pin) : NULL, store_now(),
                   REPORTS_MAX),
        error);
    if (added == 0)
        return fail_null(error, ERROR_CONFLICT, "a user may have %d reports; delete one first", REPORTS_MAX);
    return added > 0 ? g_strdup(id) : NULL;
}

json_object *
report_find(Store *store, const char *id, GError **error)
{
    return shape_row(store, ALL_REPORTS " WHERE reports.id = $1", STORE_ARGS(id), members, "report", error);
}

json_object *
reports_list(Store *store, Viewer viewer, GError **error)
{
    return shape_rows(
        store,
        ALL_REPORTS
        " WHERE reports.owner = $1 OR $2 = 1 OR reports.id IN"
        " (SELECT report FROM report_recipients WHERE kind = 'user' AND name = $1 AND place IS NOT NULL)"
        " ORDER BY reports.created_at DESC, reports.id",
        STORE_ARGS(store_owner(viewer.user), viewer.admin), members, error);
}

gboolean
report_set_choices(Store *store, const char *id, json_object *choices, GError **error)
{
    return shape_change_row(store, "UPDATE reports SET choices = $2 WHERE id = $1",
                            STORE_ARGS(id, json_text(choices)), "report", error);
}

gboolean
report_drop_schedule(Store *store, const char *id, GError **error)
{
    return store_execute(store,
                         "DELETE FROM schedules WHERE id IN (SELECT schedule FROM reports WHERE id = $1)",
                         STORE_ARGS(id), error);
}

gboolean
report_set_schedule(Store *store, const char *id, const char *schedule, GError **error)
{
    return store_execute(store, "UPDATE reports SET schedule = $2, problem = NULL WHERE id = $1",
                         STORE_ARGS(id, schedule), error);
}

gboolean
report_note_run(Store *store, const char *id, const char *problem, GError **error)
{
    return store_execute(store, "UPDATE reports SET ran_at = $2, problem = $3 WHERE id = $1",
                         STORE_ARGS(id, store_now(), problem), error);
}

gboolean
report_delete(Store *store, const char *id, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL && report_drop_schedule(store, id, error) &&
           shape_change_row(store, "DELETE FROM reports WHERE id = $1", STORE_ARGS(id), "report", error) &&
           store_commit(transaction, error);
}
