#include "pipeline/answer/meaning.h"

#include "catalog/costly.h"
#include "pipeline/planning.h"
#include "semantic/lift/lift.h"
#include "semantic/reading.h"
#include "sql/scan/text.h"

/* The answer is there already, and is not kept waiting for long. */
#define MOST_SECONDS 1.0

static gboolean
gives_same_rows(Run *run, const Lifted *lifted, GError **error)
{
    const char *sql = lifted->compiled.sql;
    /* That spares the database a second scan for most counts and totals. */
    if (sql_differs_only_in_names(run->registry->schema->dialect, run->winner->sql, sql))
        return TRUE;
    Deadline deadline = run->question_asked->deadline;
    deadline = deadline_within(deadline, MIN(MOST_SECONDS, deadline_seconds_left(deadline) / 2));
    g_autoptr(Rows) rows = NULL;
    if (!source_run_unless_costly(run->source, &run->registry, sql, deadline, &rows, NULL))
        return fail_with(error, ERROR_SQL, "its query failed, or took too long");
    return lifted_rows_agree(lifted, run->winner->rows, rows) ||
           fail_with(error, ERROR_CONFLICT, "its query gave other rows");
}

static gboolean
lift_candidate(Run *run, Candidate *candidate, GError **error)
{
    if (candidate->rows->truncated || run->timeout != NULL)
        return fail_with(error, ERROR_TOO_LARGE, "its rows are too many, or too slow, to be compared");
    g_autofree char *words = run_whole_question(run);
    QueryContext *context = planning_context(run);
    Lifted lifted;
    if (!sql_tree_lift(context, run_parse(run, run->planned_registry, candidate->sql), words, &lifted,
                       error) ||
        !gives_same_rows(run, &lifted, error))
        return FALSE;
    candidate->query = lifted.query;
    candidate->compiled = lifted.compiled;
    candidate->reading = query_reading(context, lifted.query, &lifted.compiled);
    candidate->places = lifted_places(context->arena, &lifted);
    return TRUE;
}

void
meaning_find(Run *run)
{
    /* SQL from the cache was not tried in this run, and has been through here before. */
    if (run->winner->origin != ORIGIN_MODEL || !run->winner->tried || planning_winner(run) != NULL)
        return;
    g_autoptr(GError) error = NULL;
    if (!lift_candidate(run, run->winner, &error))
        trace_note(&run->trace, "The answer has only SQL: %s.", error->message);
}
