/*
 * An outcome is {failure: "broken" or "slow"}, or else {columns, reading}. The reading is Rowsay's own, and
 * "agrees", "differs" or is "missing".
 */
#include <linkhash.h>

#include "base/array.h"
#include "pipeline/saved.h"
#include "store/teaching/regression_table.h"
#include "teach/fixes/fixes.h"
#include "teach/regression/regression.h"
#include "teach/rehearsal.h"

const char *const example_verdict_names[] = { "broken",  "differs", "lost",  "columns", "slow",
                                              "waiting", "alone",   "holds", NULL };

static gboolean
says(json_object *outcome, const char *key, const char *value)
{
    return g_strcmp0(json_get_string(outcome, key), value) == 0;
}

ExampleVerdict
regression_verdict(json_object *baseline, json_object *outcome)
{
    if (outcome == NULL)
        return VERDICT_WAITING;
    if (json_get(outcome, "failure") != NULL)
        return says(outcome, "failure", "slow") ? VERDICT_SLOW : VERDICT_BROKEN;
    gboolean agrees = says(outcome, "reading", "agrees");
    if (says(baseline, "reading", "agrees") && !agrees)
        return says(outcome, "reading", "differs") ? VERDICT_DIFFERS : VERDICT_LOST;
    if (json_get(baseline, "columns") != NULL &&
        !says(outcome, "columns", json_get_string(baseline, "columns")))
        return VERDICT_COLUMNS;
    return agrees ? VERDICT_HOLDS : VERDICT_ALONE;
}

gboolean
regression_reading(QueryContext *context, const RegressionCase *example, const char **sql, GError **error)
{
    const Query *query = NULL;
    if (!saved_query_today(context, example->meaning, record_text(example->record, "sql"), &query, error))
        return FALSE;
    *sql = query != NULL ? rehearsal_sql(context, query)
                         : rehearsal_planned_sql(context, example->record->subject);
    return TRUE;
}

static gboolean
is_timeout(const GError *failure)
{
    return error_is(failure, ERROR_SQL_TIMEOUT) || error_is(failure, ERROR_SQL_COSTLY);
}

/*
 * NULL if it cannot be told: there are too many rows, a query is slow, or the data changed between the two.
 */
static const char *
compare_reading(const Shelf *shelf, const char *sql, const Rows *approved, const char *reading)
{
    if (reading == NULL || g_str_equal(reading, sql))
        return reading != NULL ? "agrees" : "missing";
    g_autoptr(GError) failure = NULL;
    g_autoptr(Rows) rows = rehearsal_rows(shelf->teacher, shelf->registry, reading, 0, &failure);
    if (rows == NULL)
        return error_blames_query(failure) && !is_timeout(failure) ? "missing" : NULL;
    if (rows->truncated || approved->truncated)
        return rows->truncated == approved->truncated ? NULL : "differs";
    if (rehearsal_agrees(approved, rows))
        return "agrees";
    g_autoptr(Rows) again = rehearsal_rows(shelf->teacher, shelf->registry, sql, 0, NULL);
    return rehearsal_agrees(approved, again) ? "differs" : NULL;
}

static json_object *
try_case(const Shelf *shelf, const RegressionCase *example, GError **error)
{
    const char *sql = record_text(example->record, "sql");
    const char *reading = NULL;
    g_autoptr(QueryContext) context = rehearsal_context(shelf->teacher, shelf->registry, example->at);
    g_autoptr(GError) failure = NULL;
    gboolean is_read = regression_reading(context, example, &reading, NULL);
    g_autoptr(Rows) rows = is_read ? rehearsal_rows(shelf->teacher, shelf->registry, sql, 0, &failure) : NULL;
    if (failure != NULL && !error_blames_query(failure) && !is_timeout(failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    json_object *outcome = json_object_new_object();
    if (rows == NULL) {
        json_set_string(outcome, "failure", is_timeout(failure) ? "slow" : "broken");
        return outcome;
    }
    g_autoptr(GString) columns = g_string_new(NULL);
    for (guint i = 0; i < rows->column_count; i++)
        g_string_append_printf(columns, "%s%s", i > 0 ? ", " : "", rows->columns[i].name);
    const char *found = compare_reading(shelf, sql, rows, reading);
    json_set_string(outcome, "columns", columns->str);
    json_set_string(outcome, "reading",
                    found != NULL ? found : json_get_string(json_get(example->result, "outcome"), "reading"));
    return outcome;
}

/*
 * What is no worse than the baseline becomes the baseline, so that what Rowsay has since learned is guarded
 * too.
 */
static gboolean
run_case(const Shelf *shelf, const RegressionCase *example, GError **error)
{
    g_autoptr(json_object) outcome = try_case(shelf, example, error);
    if (outcome == NULL)
        return FALSE;
    ExampleVerdict verdict = regression_verdict(json_get(example->result, "baseline"), outcome);
    if (example->result == NULL && verdict == VERDICT_ALONE && example->record->place == NULL) {
        SolvedQuestion solved = { example->record->subject, record_text(example->record, "sql"),
                                  example->at };
        fixes_propose(shelf->teacher, &solved);
    }
    return regression_result_write(shelf->teacher->services->store, shelf->source, example->digest,
                                   json_text(outcome), verdict >= VERDICT_ALONE, error);
}

static int
compare_waits(gconstpointer first, gconstpointer second)
{
    gint64 a = json_get_int((*(const RegressionCase *const *)first)->result, "checked_at");
    gint64 b = json_get_int((*(const RegressionCase *const *)second)->result, "checked_at");
    return (a > b) - (a < b);
}

static gboolean
drop_old_results(const Shelf *shelf, const GPtrArray *cases, GError **error)
{
    Store *store = shelf->teacher->services->store;
    g_autoptr(json_object) results = regression_results(store, shelf->source, error);
    if (results == NULL)
        return FALSE;
    FOR_EACH (const RegressionCase, example, cases)
        json_object_object_del(results, example->digest);
    json_object_object_foreach(results, digest, result)
    {
        if (result != NULL && !regression_result_delete(store, shelf->source, digest, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
regression_run(const Teacher *teacher, GError **error)
{
    Deadline bound = deadline_within(teacher->deadline, REGRESSION_SECONDS);
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    g_autoptr(GPtrArray) cases = shelf != NULL ? regression_cases(shelf, error) : NULL;
    if (cases == NULL || !drop_old_results(shelf, cases, error))
        return FALSE;
    g_ptr_array_sort(cases, compare_waits);
    for (guint i = 0; i < MIN(cases->len, REGRESSION_MAX_EXAMPLES) && !deadline_passed(bound); i++) {
        if (!run_case(shelf, cases->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}
