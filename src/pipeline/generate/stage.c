/* The generate stage: adds candidates from a verified example, the planner and the models. */
#include "base/array.h"
#include "catalog/examples/verified.h"
#include "pipeline/evaluate/escalation.h"
#include "pipeline/generate/wave.h"
#include "pipeline/planning.h"
#include "pipeline/prompts/calls.h"
#include "pipeline/retrieve/filter.h"
#include "pipeline/saved.h"
#include "pipeline/stages.h"

static gboolean
add_verified(Run *run)
{
    const Example *example = NULL;
    g_autofree char *sql = verified_sql(run->registry, run->question_asked->question, &example);
    Candidate *candidate =
        sql != NULL ? saved_candidate(run, ORIGIN_VERIFIED, example->meaning, sql, NULL) : NULL;
    if (candidate == NULL)
        return FALSE;
    trace_note(&run->trace, "Used the verified example “%s”.", example->question);
    g_ptr_array_add(run->candidates, candidate);
    return TRUE;
}

static gboolean
add_planned(Run *run)
{
    run->plan = run->retrieval != NULL ? filter_plan(run) : planning_in_conversation(run);
    if (run->plan->form != NULL)
        trace_note(&run->trace, "Confirmed form: %s", run->plan->form);
    if (run->plan->status == PLAN_DECLINED)
        trace_note(&run->trace, "The planner declined: %s", run->plan->objection);
    if (run->plan->status != PLAN_READY || run->plan->follows_up != (run->question_asked->earlier != NULL))
        return FALSE;

    g_autoptr(GError) error = NULL;
    Candidate *candidate = planning_candidate(run, ORIGIN_PLANNER, run->plan->query, &error);
    if (candidate == NULL) {
        trace_note(&run->trace, "The planner's query does not compile: %s.", error->message);
        return FALSE;
    }
    FOR_EACH (const char, assumption, &run->plan->assumptions)
        g_ptr_array_add(candidate->assumptions, g_strdup(assumption));
    /* Among equals it comes first, whenever it was planned. */
    g_ptr_array_insert(run->candidates, run->retrieval == NULL ? 0 : -1, candidate);
    return TRUE;
}

/* A plan that only votes is made after the models reply, so that no waiting question holds its memory. */
static gboolean
plans_after_models(const Run *run)
{
    const ValidQuestion *question_asked = run->question_asked;
    return run->settings->planner == PLANNER_VOTE && question_asked->why == NULL &&
           question_asked->history == question_asked->earlier;
}

/* Adds a verified example or the planner's query. TRUE if it is to be tried before any model is asked. */
static gboolean
add_candidates_without_model(Run *run, gboolean *plans_later)
{
    if (run->retrieval != NULL && run->retrieval->strategy == STRATEGY_VECTOR_ONLY)
        return add_planned(run);
    if (run_is_advised(run)) {
        if (run->services->settings->levels[run->search.level].models->len > 0)
            return FALSE;
        run_note(run, "%s was not used, because no model is set.",
                 run->question_asked->hint != NULL ? "The hint" : "What you told me earlier");
    }
    if (run->retrieval != NULL)
        return run->settings->planner == PLANNER_FIRST && add_planned(run);
    if (run->question_asked->earlier == NULL && add_verified(run))
        return TRUE;
    *plans_later = plans_after_models(run);
    return run->settings->planner != PLANNER_OFF && !*plans_later && add_planned(run) &&
           (run->settings->planner == PLANNER_FIRST || run->plan->asks_why);
}

gboolean
stage_generate(Run *run, GError **error)
{
    gboolean plans_later = FALSE;
    if (!run->search.started) {
        run->search.started = TRUE;
        run->search.wave = add_candidates_without_model(run, &plans_later) ? 0 : escalation_first_wave(run);
    }
    if (!wave_generate(run, error))
        return FALSE;
    if (plans_later)
        add_planned(run);
    /*
     * For a question about texts, two right filters may select different columns and so seem to disagree. The
     * planner's filter is therefore no part of the vote, and is used only if no model is left.
     */
    if (run->retrieval != NULL && run->plan == NULL && run->settings->planner != PLANNER_OFF &&
        level_model(run, run->search.level) == NULL)
        add_planned(run);
    return TRUE;
}
