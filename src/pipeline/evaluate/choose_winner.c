#include "pipeline/evaluate/choose_winner.h"

#include "base/array.h"
#include "pipeline/evaluate/escalation.h"
#include "pipeline/evaluate/grade.h"

static void
conclude_declined(Run *run)
{
    Stance stance = vote_count_stance(run, STANCE_CLARIFY) >= vote_count_stance(run, STANCE_CANNOT)
                        ? STANCE_CLARIFY
                        : STANCE_CANNOT;
    FOR_EACH (const Candidate, candidate, run->candidates) {
        if (candidate->stance != stance || candidate->withdrawn)
            continue;
        FOR_EACH (const char, choice, candidate->choices) {
            g_autofree char *question =
                g_str_has_suffix(choice, "?")
                    ? g_strdup(choice)
                    : g_strdup_printf("%s (%s)", run->question_asked->question, choice);
            run_add_choice(run, choice, question, run->source);
        }
        if (stance == STANCE_CLARIFY) {
            run_conclude(run, ANSWER_CLARIFY, "%s",
                         *candidate->remark != '\0' ? candidate->remark : "What do you mean?");
        } else {
            run_suggest(run, run->question_asked->question);
            run_conclude(run, ANSWER_UNANSWERED, "I could not answer from this data. %s", candidate->remark);
        }
        return;
    }
}

static void
conclude_from_plan(Run *run)
{
    if (run->plan->status == PLAN_AMBIGUOUS) {
        FOR_EACH (const PlanChoice, choice, &run->plan->choices)
            run_add_choice(run, choice->label, choice->question, run->source);
        run_conclude(run, ANSWER_CLARIFY, "%s",
                     run->plan->question != NULL
                         ? run->plan->question
                         : "That can be read in more than one way. Which do you mean?");
        return;
    }
    if (run->registry->values == NULL)
        run_note(run, "This source is not indexed yet, so its stored values were not recognised.");
    run_suggest(run, run->question_asked->question);
    run_conclude(run, ANSWER_UNANSWERED, "I could not answer. %s%s%s",
                 run->plan->objection != NULL ? run->plan->objection : "Please ask it as a whole question.",
                 run->plan->understood != NULL ? " " : "",
                 run->plan->understood != NULL ? run->plan->understood : "");
}

/*
 * The rejection to report, or NULL. One of a query is preferred to that of a later reply which held no SQL.
 */
static const GError *
last_rejection(const Run *run)
{
    const GError *last = NULL;
    FOR_EACH (const Candidate, candidate, run->candidates) {
        if (error_is(candidate->rejection, ERROR_SQL_COSTLY))
            continue; /* one of these was run anyway, and has a more telling rejection */
        if (candidate->rejection != NULL && (last == NULL || candidate->stance == STANCE_SQL))
            last = candidate->rejection;
    }
    return last;
}

/* The proven faults of the last query that has any; or NULL. */
static char *
last_fault(const Run *run)
{
    char *fault = NULL;
    for (guint i = run->candidates->len; fault == NULL && i-- > 0;)
        fault = candidate_failures(run->candidates->pdata[i], EVIDENCE_PROOF);
    return fault;
}

static void
conclude_from_failures(Run *run, const GError *last)
{
    gboolean all_refused = TRUE;
    FOR_EACH (const Candidate, candidate, run->candidates)
        all_refused = all_refused && error_is(candidate->rejection, ERROR_SQL_REFUSED);
    run_suggest(run, run->question_asked->question);
    if (all_refused)
        run_conclude(run, ANSWER_REFUSED, "I did not run the query that was written: %s.", last->message);
    else
        run_conclude(run, ANSWER_UNANSWERED, "I could not answer, because no query ran: %s.", last->message);
}

gboolean
choose_winner(Run *run, GError **error)
{
    const GError *rejection = last_rejection(run);
    g_autofree char *fault = last_fault(run);
    if (escalation_declined(run)) {
        conclude_declined(run);
        if (run->groups->len > 0)
            grade_offer_attempt(run, vote_place(run, 0)->best, GRADE_BRONZE, "a model declined the question");
    } else if (run->groups->len > 0) {
        grade_leader(run);
    } else if (run->timeout != NULL) {
        /* A timeout is reported rather than an outage, because an outage would make a job try again. */
        run_suggest(run, run->question_asked->question);
        run_conclude(run, ANSWER_UNANSWERED, "I could not answer, because %s.", run->timeout->message);
    } else if (run->outage.failure != NULL) {
        g_propagate_error(error, g_error_copy(run->outage.failure));
        return FALSE;
    } else if (fault != NULL) {
        run_suggest(run, run->question_asked->question);
        run_conclude(run, ANSWER_UNANSWERED,
                     "I could not answer, because the query that was written is wrong. %s", fault);
    } else if (rejection != NULL) {
        conclude_from_failures(run, rejection);
    } else if (run->services->settings->levels[run->search.level].models->len > 0) {
        run_conclude(run, ANSWER_UNANSWERED,
                     "I could not answer, because the time or the cap on model calls ran out.");
    } else if (run->plan != NULL) {
        conclude_from_plan(run);
    } else {
        run_conclude(run, ANSWER_UNANSWERED,
                     "I could not answer, because no model is set and the planner is off.");
    }
    return TRUE;
}
