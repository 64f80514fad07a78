#include "pipeline/evaluate/execute.h"

#include "pipeline/evaluate/mend.h"
#include "pipeline/evaluate/tests/tests.h"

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

const Rows *
execute_sql(Run *run, const char *sql, GError **error)
{
    if (run->executions == NULL)
        run->executions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, execution_free);

    Execution *execution = g_hash_table_lookup(run->executions, sql);
    if (execution == NULL) {
        execution = g_new0(Execution, 1);
        source_run(run->source, &run->registry, sql, run->inquiry->deadline, &execution->rows,
                   &execution->error);
        g_hash_table_insert(run->executions, g_strdup(sql), execution);
    }
    if (execution->error != NULL)
        g_propagate_error(error, g_error_copy(execution->error));
    return execution->rows;
}

/* Takes both. Keeps the mended `sql` only if it runs, or the query failed before as well. */
static gboolean
adopt(Run *run, Candidate *candidate, char *mended, GPtrArray *made)
{
    g_autofree char *sql = mended;
    g_autoptr(GPtrArray) repairs = made;
    if (repairs->len == 0)
        return FALSE;
    g_autoptr(GError) rejection = NULL;
    const Rows *rows = execute_sql(run, sql, &rejection);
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
try_mend(Run *run, Candidate *candidate, char *(*mend)(const Schema *, const char *, GPtrArray *))
{
    GPtrArray *repairs = g_ptr_array_new_with_free_func(g_free);
    adopt(run, candidate, mend(run->registry->schema, candidate->sql, repairs), repairs);
}

static void
mend_values_and_test(Run *run, Candidate *candidate)
{
    const Schema *schema = run->link->registry->schema;
    g_autoptr(SyntaxTree) tree = syntax_parse(schema, candidate->sql);
    if (tree != NULL) {
        GPtrArray *repairs = g_ptr_array_new_with_free_func(g_free);
        if (adopt(run, candidate, mend_values(run, candidate->sql, tree, repairs), repairs)) {
            syntax_tree_free(tree);
            tree = syntax_parse(schema, candidate->sql);
        }
    }
    tests_run(run, candidate, tree);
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
    candidate->sql = by_model ? mend_text(run->registry->schema, candidate->written, candidate->repairs)
                              : g_strdup(candidate->written);
    candidate->rows = execute_sql(run, candidate->sql, &candidate->rejection);
    if (by_model && may_be_misspelt(candidate))
        try_mend(run, candidate, mend_names);
    if (by_model && error_is(candidate->rejection, ERROR_SQL_UNKNOWN_NAME))
        try_mend(run, candidate, mend_unknown);
    if (by_model && candidate->rows != NULL)
        mend_values_and_test(run, candidate);
    if (candidate->rejection == NULL || error_blames_query(candidate->rejection))
        return TRUE;
    g_propagate_error(error, g_error_copy(candidate->rejection));
    return FALSE;
}

gboolean
execute_as_winner(Run *run, Stage stage, Origin origin, const char *sql, GError **error)
{
    gint64 began = g_get_monotonic_time();
    const Rows *rows = execute_sql(run, sql, error);
    if (rows == NULL)
        return FALSE;

    Candidate *winner = candidate_new(origin, sql);
    winner->sql = g_strdup(sql);
    winner->rows = rows;
    g_ptr_array_add(run->candidates, winner);
    run->winner = winner;
    run->trace.current = stage;
    run->trace.stages[stage] = (StageTrace){ .ran = TRUE, .ms = elapsed_ms(began) };
    return TRUE;
}
