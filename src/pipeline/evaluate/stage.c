/*
 * The evaluate stage: runs and tests the candidates, and then picks a winner or sends the run back for more.
 */
#include "base/array.h"
#include "pipeline/evaluate/choose_winner.h"
#include "pipeline/evaluate/escalation.h"
#include "pipeline/evaluate/execute.h"
#include "pipeline/evaluate/repair.h"
#include "pipeline/evaluate/review.h"
#include "pipeline/evaluate/vote.h"
#include "pipeline/planning.h"
#include "pipeline/stages.h"
#include "pipeline/values/look_up.h"
#include "pipeline/values/substitute.h"

static gboolean
execute_new_candidates(Run *run, GError **error)
{
    FOR_EACH (Candidate, candidate, run->candidates) {
        if (!candidate->tried && !execute_candidate(run, candidate, error))
            return FALSE;
    }
    vote_count(run);
    return TRUE;
}

/* If the SQL was written for a schema that has since changed, and none of it runs, starts over, once. */
static gboolean
restart_on_new_schema(Run *run)
{
    if (run->registry == run->linked_registry || run->groups->len > 0 || run->search.restarted)
        return FALSE;
    trace_note(&run->trace, "The schema has changed, so the question was read again.");
    g_ptr_array_set_size(run->candidates, 0);
    planning_forget(run);
    run->search = (CandidateSearch){ .level = run->question_asked->level, .restarted = TRUE };
    return TRUE;
}

static gboolean
repair_until_sound(Run *run, GError **error)
{
    for (;;) {
        Candidate *faulty = repair_choose(run);
        if (faulty == NULL)
            return TRUE;
        if (!repair_candidate(run, faulty, error))
            return FALSE;
        vote_count(run);
    }
}

static gboolean
finish(Run *run, GError **error)
{
    if (run->groups->len == 0 && run->timeout == NULL) {
        if (!execute_despite_estimate(run, NULL, error))
            return FALSE;
        vote_count(run);
    }
    while (review_is_due(run)) {
        if (!review_leader(run, error))
            return FALSE;
        vote_count(run);
    }
    if (!choose_winner(run, error))
        return FALSE;
    values_ask_about_substitute(run);
    if (run->winner == NULL)
        values_note_unfinished(run);
    return TRUE;
}

gboolean
stage_evaluate(Run *run, GError **error)
{
    if (!execute_new_candidates(run, error))
        return FALSE;
    if (restart_on_new_schema(run)) {
        run->next = STAGE_SCHEMA;
        return TRUE;
    }
    /* In order: more candidates at this level, then repairs, then the next level, then a review. */
    run->search.wave = escalation_next_wave(run);
    if (run->search.wave == 0 && !repair_until_sound(run, error))
        return FALSE;
    if (run->search.wave == 0 && !escalation_escalate(run))
        return finish(run, error);
    run->next = STAGE_GENERATE;
    return TRUE;
}
