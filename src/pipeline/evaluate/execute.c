#include "pipeline/evaluate/execute.h"

#include "base/array.h"
#include "catalog/costly.h"
#include "pipeline/evaluate/autofix/autofix.h"
#include "pipeline/evaluate/hints/hints.h"
#include "pipeline/evaluate/proofs.h"
#include "pipeline/planning.h"

typedef struct {
    Rows *rows;
    GError *error;
} Execution;

static void
execution_free(gpointer data)
{
    Execution *execution = data;
    g_clear_pointer(&execution->rows, rows_free);
    g_clear_error(&execution->error);
    g_free(execution);
}

static Execution *
execute_anew(Run *run, const char *sql, gboolean heeds_estimate)
{
    Execution *execution = g_new0(Execution, 1);
    if (run->timeout != NULL) {
        g_set_error(&execution->error, ROWSAY_ERROR, ERROR_SQL_TIMEOUT,
                    "it was not run, because an earlier query for this question ran out of time");
        return execution;
    }
    (heeds_estimate ? source_run_unless_costly : source_run)(
        run->source, &run->registry, sql, run->question_asked->deadline, &execution->rows, &execution->error);
    if (error_is(execution->error, ERROR_SQL_TIMEOUT))
        run->timeout = g_error_copy(execution->error);
    return execution;
}

static const Rows *
execute_once(Run *run, const char *sql, gboolean heeds_estimate, GError **error)
{
    heeds_estimate = heeds_estimate && !run->ignores_estimates;
    if (run->executions == NULL)
        run->executions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, execution_free);

    Execution *execution = g_hash_table_lookup(run->executions, sql);
    if (execution == NULL || (!heeds_estimate && error_is(execution->error, ERROR_SQL_COSTLY))) {
        execution = execute_anew(run, sql, heeds_estimate);
        g_hash_table_insert(run->executions, g_strdup(sql), execution);
    }
    if (execution->error != NULL)
        g_propagate_error(error, g_error_copy(execution->error));
    return execution->rows;
}

const Rows *
execute_sql(Run *run, const char *sql, GError **error)
{
    return execute_once(run, sql, TRUE, error);
}

static gboolean
was_run(const Run *run, const char *sql)
{
    return run->executions != NULL && g_hash_table_contains(run->executions, sql);
}

static Rows *
first_rows(const Rows *rows, gsize count, guint columns)
{
    Rows *first = rows_new(rows->columns, columns);
    for (gsize row = 0; row < MIN(count, rows->row_count); row++)
        rows_add(first, rows_cell(rows, row, 0));
    first->truncated = rows->truncated && rows->row_count < count;
    return first;
}

/* Runs a candidate that no model has just written. */
static const Rows *
execute_own(Run *run, Candidate *candidate, GError **error)
{
    const char *sql = candidate->written;
    const Query *query = g_strcmp0(candidate->compiled.sql, sql) == 0 ? candidate->query : NULL;
    guint key_count = 0;
    const char *wider =
        query != NULL ? query_compile_ties(planning_context(run), query, 0, 1, &key_count) : NULL;
    gboolean is_known = was_run(run, sql);
    if (wider == NULL || (is_known && !was_run(run, wider)))
        return execute_once(run, sql, FALSE, error);

    g_autoptr(GError) failure = NULL;
    const Rows *rows = execute_once(run, wider, FALSE, &failure);
    candidate->with_next.rows = rows;
    candidate->with_next.key_count = key_count;
    /* The one more row may be to blame. */
    if (is_known || (rows == NULL && run->timeout == NULL && error_blames_query(failure)))
        return execute_once(run, sql, FALSE, error);
    Execution *execution = g_new0(Execution, 1);
    execution->rows = rows != NULL ? first_rows(rows, query->limit, rows->column_count - key_count) : NULL;
    execution->error = g_steal_pointer(&failure);
    g_hash_table_insert(run->executions, g_strdup(sql), execution);
    return execute_once(run, sql, FALSE, error);
}

const Rows *
execute_probe(Run *run, const char *sql)
{
    Execution *execution = run->executions != NULL ? g_hash_table_lookup(run->executions, sql) : NULL;
    if (execution != NULL || run->executions == NULL || run->timeout != NULL || run->probe_timed_out)
        return execution != NULL ? execution->rows : NULL;

    Deadline deadline = run->question_asked->deadline;
    execution = g_new0(Execution, 1);
    source_run(run->source, &run->registry, sql,
               deadline_within(deadline, deadline_seconds_left(deadline) / 2), &execution->rows,
               &execution->error);
    g_hash_table_insert(run->executions, g_strdup(sql), execution);
    run->probe_timed_out = error_is(execution->error, ERROR_SQL_TIMEOUT);
    if (execution->error != NULL)
        trace_note(&run->trace, "A query that checks another did not run%s.",
                   run->probe_timed_out ? " in time" : "");
    return execution->rows;
}

/*
 * Replaces the candidate's SQL by `mended`, unless that fails where the old SQL ran. `made` lists the
 * repairs. Takes both.
 */
static gboolean
adopt(Run *run, Candidate *candidate, char *mended, GPtrArray *made)
{
    g_autofree char *sql = mended;
    g_autoptr(GPtrArray) repairs = made;
    if (repairs->len == 0)
        return FALSE;
    g_autoptr(GError) rejection = NULL;
    /* If the faulty SQL ran, ignore the estimate: rejecting the mended SQL would keep the fault. */
    const Rows *rows = execute_once(run, sql, candidate->rows == NULL, &rejection);
    if (rows == NULL && candidate->rows != NULL)
        return FALSE;

    g_free(candidate->sql);
    g_clear_error(&candidate->rejection);
    candidate->sql = g_steal_pointer(&sql);
    candidate->rows = rows;
    candidate->rejection = g_steal_pointer(&rejection);
    g_ptr_array_extend_and_steal(candidate->repairs, g_steal_pointer(&repairs));
    return TRUE;
}

static void
try_autofix(Run *run, Candidate *candidate, char *(*mend)(const Schema *, const char *, GPtrArray *))
{
    GPtrArray *repairs = g_ptr_array_new_with_free_func(g_free);
    adopt(run, candidate, mend(run->registry->schema, candidate->sql, repairs), repairs);
}

static void
try_stored_values(Run *run, Candidate *candidate)
{
    const SqlTree *tree = run_parse(run, run->linked_registry, candidate->sql);
    if (tree == NULL)
        return;
    GPtrArray *repairs = g_ptr_array_new_with_free_func(g_free);
    adopt(run, candidate, autofix_values(run, tree, repairs), repairs);
}

static gboolean
may_be_misspelt(const Candidate *candidate)
{
    return error_is(candidate->rejection, ERROR_SQL) ||
           error_is(candidate->rejection, ERROR_SQL_UNKNOWN_NAME) ||
           error_is(candidate->rejection, ERROR_SQL_REFUSED);
}

gboolean
execute_candidate(Run *run, Candidate *candidate, GError **error)
{
    candidate->tried = TRUE;
    if (candidate->stance != STANCE_SQL)
        return TRUE;

    gboolean by_model = candidate->origin == ORIGIN_MODEL;
    candidate->sql = by_model ? autofix_text(run->registry->schema, candidate->written, candidate->repairs)
                              : g_strdup(candidate->written);
    /* Heed the estimate only for a model's SQL, because only a model can be asked for a cheaper query. */
    candidate->rows = by_model ? execute_sql(run, candidate->sql, &candidate->rejection)
                               : execute_own(run, candidate, &candidate->rejection);
    if (by_model && may_be_misspelt(candidate))
        try_autofix(run, candidate, autofix_names);
    if (by_model && error_is(candidate->rejection, ERROR_SQL_UNKNOWN_NAME))
        try_autofix(run, candidate, autofix_unknown);
    if (by_model && candidate->rows != NULL)
        try_stored_values(run, candidate);
    if (by_model)
        proofs_check(run, candidate);
    if (by_model && candidate->rows != NULL)
        hints_check(run, candidate);
    if (candidate->rejection == NULL || error_blames_query(candidate->rejection))
        return TRUE;
    g_propagate_error(error, g_error_copy(candidate->rejection));
    return FALSE;
}

gboolean
execute_despite_estimate(Run *run, const char *sql, GError **error)
{
    g_autofree char *chosen = g_strdup(sql);
    FOR_EACH (Candidate, candidate, run->candidates) {
        if (!error_is(candidate->rejection, ERROR_SQL_COSTLY))
            continue;
        if (chosen == NULL)
            chosen = g_strdup(candidate->sql);
        /* A repair that only repeats the query must not count as a second vote for it. */
        if (!g_str_equal(candidate->sql, chosen) ||
            (run->ignores_estimates && g_str_equal(candidate->prompt, "repair")))
            continue;
        if (!run->ignores_estimates)
            trace_note(&run->trace, "No cheaper query was found, so one was run despite the estimate.");
        run->ignores_estimates = TRUE;
        candidate->withdrawn = FALSE;
        g_clear_error(&candidate->rejection);
        g_clear_pointer(&candidate->sql, g_free);
        g_ptr_array_set_size(candidate->repairs, 0);
        if (!execute_candidate(run, candidate, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
execute_as_winner(Run *run, Stage stage, Candidate *candidate, GError **error)
{
    g_autoptr(Candidate) winner = candidate;
    gint64 began = g_get_monotonic_time();
    winner->rows = execute_own(run, winner, error);
    if (winner->rows == NULL)
        return FALSE;

    winner->sql = g_strdup(winner->written);
    run->winner = winner;
    g_ptr_array_add(run->candidates, g_steal_pointer(&winner));
    run->trace.current = stage;
    run->trace.stages[stage] = (StageTrace){ .ran = TRUE, .ms = elapsed_ms(began) };
    return TRUE;
}
