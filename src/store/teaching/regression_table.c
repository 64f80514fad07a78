#include "store/teaching/regression_table.h"

#include "store/shape.h"

gboolean
regression_turn_read(Store *store, const char *source, RegressionTurn *turn, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(
        store,
        "SELECT r.version, r.started_at, r.finished_at,"
        " CASE WHEN EXISTS (SELECT 1 FROM knowledge WHERE source = $1 AND state = 'active')"
        " OR EXISTS (SELECT 1 FROM feedback WHERE source = $1 AND state = 'approved') THEN 1 ELSE 0 END"
        " FROM (SELECT 1 AS one) AS always LEFT JOIN regression_runs r ON r.source = $1",
        STORE_ARGS(source), error);
    if (rows == NULL || !store_next(rows))
        return FALSE;
    const char *version = store_text(rows, 0);
    *turn = (RegressionTurn){ version != NULL || store_int(rows, 3) != 0, version != NULL && *version == '\0',
                              store_int(rows, 1), store_int(rows, 2) };
    return TRUE;
}

gboolean
regression_turn_request(Store *store, const char *source, GError **error)
{
    return store_execute(store,
                         "INSERT INTO regression_runs VALUES ($1, '', 0, NULL)"
                         " ON CONFLICT (source) DO UPDATE SET version = ''",
                         STORE_ARGS(source), error);
}

gboolean
regression_turn_claim(Store *store, const char *source, const char *version, gint64 stale_before,
                      gboolean *is_ours, GError **error)
{
    gint64 changed =
        store_change(store,
                     "INSERT INTO regression_runs AS r VALUES ($1, $2, $3, NULL) ON CONFLICT (source)"
                     " DO UPDATE SET version = $2, started_at = $3, finished_at = NULL"
                     " WHERE r.version <> $2 OR (r.finished_at IS NULL AND r.started_at < $4)",
                     STORE_ARGS(source, version, store_now(), stale_before), error);
    *is_ours = changed > 0;
    return changed >= 0;
}

gboolean
regression_turn_finish(Store *store, const char *source, const char *version, GError **error)
{
    return store_execute(store,
                         "UPDATE regression_runs SET finished_at = $3 WHERE source = $1 AND version = $2",
                         STORE_ARGS(source, version, store_now()), error);
}

json_object *
regression_results(Store *store, const char *source, GError **error)
{
    static const Member members[] = { { "digest" },
                                      { "baseline", MEMBER_TREE },
                                      { "outcome", MEMBER_TREE },
                                      { "since", MEMBER_INT },
                                      { "checked_at", MEMBER_INT },
                                      { NULL } };
    g_autoptr(json_object) rows = shape_rows(
        store,
        "SELECT digest, baseline, outcome, since, checked_at FROM regression_results WHERE source = $1",
        STORE_ARGS(source), members, error);
    json_object *results = rows != NULL ? json_object_new_object() : NULL;
    for (gsize i = 0; i < json_length(rows); i++)
        json_set(results, json_get_string(json_at(rows, i), "digest"), json_object_get(json_at(rows, i)));
    return results;
}

gboolean
regression_result_write(Store *store, const char *source, const char *digest, const char *outcome,
                        gboolean is_baseline, GError **error)
{
    return store_execute(
        store,
        "INSERT INTO regression_results AS r VALUES ($1, $2, $3, $4, $5, $5)"
        " ON CONFLICT (source, digest) DO UPDATE SET baseline = COALESCE($3, r.baseline),"
        " outcome = $4, since = CASE WHEN r.outcome = $4 THEN r.since ELSE $5 END, checked_at = $5",
        STORE_ARGS(source, digest, is_baseline ? outcome : NULL, outcome, store_now()), error);
}

gboolean
regression_result_accept(Store *store, const char *source, const char *digest, gint64 since, GError **error)
{
    gint64 changed = store_change(
        store,
        "UPDATE regression_results SET baseline = outcome WHERE source = $1 AND digest = $2 AND since = $3",
        STORE_ARGS(source, digest, since), error);
    return changed > 0 || (changed == 0 && fail_with(error, ERROR_CONFLICT,
                                                     "that example has changed again; look at it once more"));
}

gboolean
regression_result_delete(Store *store, const char *source, const char *digest, GError **error)
{
    return store_execute(store, "DELETE FROM regression_results WHERE source = $1 AND digest = $2",
                         STORE_ARGS(source, digest), error);
}

StoreRows *
regression_approved(Store *store, const char *source, GError **error)
{
    return store_query(store,
                       "SELECT example_question, example_sql, meaning, answer_id FROM feedback"
                       " WHERE source = $1 AND state = 'approved' ORDER BY reviewed_at DESC, id",
                       STORE_ARGS(source), error);
}
