#include "pipeline/evaluate/grade.h"

#include "base/array.h"
#include "pipeline/evaluate/asked.h"
#include "pipeline/evaluate/review.h"
#include "pipeline/standing.h"
#include "semantic/json.h"
#include "sql/tree/explain.h"

#define LONGEST_LABEL 300

static gboolean
is_unanimous(const Run *run, const VoteGroup *group)
{
    FOR_EACH (const Candidate, candidate, run->candidates) {
        if (!candidate->withdrawn && !array_has(group->members, candidate))
            return FALSE;
    }
    return TRUE;
}

/* The share of its tests that passed, or whose hints a model has answered. */
static double
pass_rate(const Run *run, const VoteGroup *group)
{
    const GPtrArray *tests = group->best->tests;
    guint open = 0;
    FOR_EACH (const TestOutcome, test, tests)
        open += !test->passed && !group->has_planner && !review_answered(run, test);
    return open > 0 ? 1 - (double)open / tests->len : 1;
}

static Grade
grade_of(const Run *run, const VoteGroup *group)
{
    if (group->best->origin == ORIGIN_VERIFIED)
        return GRADE_GOLD;
    if (vote_rival(run) != NULL || pass_rate(run, group) < run->settings->min_pass_rate)
        return GRADE_BRONZE;
    gboolean is_undoubted = group->has_planner || candidate_count_failures(group->best, EVIDENCE_HINT) == 0;
    return is_undoubted && group->authors >= 2 && is_unanimous(run, group) ? GRADE_GOLD : GRADE_SILVER;
}

/* What whoever reads the group's rows should know, as char *. */
static GPtrArray *
notes_on(const Run *run, const VoteGroup *group)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const char, repair, group->best->repairs)
        g_ptr_array_add(notes, g_strdup(repair));
    FOR_EACH (const TestOutcome, test, group->best->tests) {
        if (!test->passed && !group->has_planner)
            g_ptr_array_add(notes, g_strdup_printf(review_answered(run, test)
                                                       ? "%s The model looked again, and stood by its query."
                                                       : "In doubt: %s",
                                                   test->detail));
    }
    guint voters = 0;
    gboolean was_overruled = FALSE;
    FOR_EACH (const Candidate, candidate, run->candidates) {
        voters += vote_group_of(run, candidate) != NULL;
        was_overruled |= candidate->overruled;
    }
    if (vote_rival(run) != NULL)
        g_ptr_array_add(notes, g_strdup("Another reading of the question gives another result."));
    else if (voters > group->members->len)
        g_ptr_array_add(notes, g_strdup_printf("The attempts disagreed: %u of %u gave this result.",
                                               group->members->len, voters));
    else if (was_overruled)
        g_ptr_array_add(
            notes, g_strdup("An attempt gave another result; on a second look, a model chose this one."));
    return notes;
}

static void
offer(Run *run, const char *label, const Candidate *candidate, Grade grade, const GPtrArray *notes)
{
    guint index = 0;
    g_ptr_array_find(run->candidates, candidate, &index);
    run_add_choice(run, label, run->question_asked->question, run->source);
    json_object *attempt = json_set(json_at(run->choices, json_length(run->choices) - 1), "attempt",
                                    standing_new(candidate->origin, grade, notes));
    json_set_int(attempt, "candidate", index);
    json_set(attempt, "query", candidate->origin == ORIGIN_PLANNER ? query_to_json(candidate->query) : NULL);
}

void
grade_offer_attempt(Run *run, const Candidate *candidate, Grade grade, const char *doubt)
{
    g_autoptr(GPtrArray) notes = notes_on(run, vote_group_of(run, candidate));
    g_ptr_array_insert(notes, 0, g_strdup_printf("This is a best attempt, not an answer: %s.", doubt));
    offer(run, "Show the best attempt", candidate, grade, notes);
}

/* The reviewer's own question back, if it lists a meaning for each of the two readings. */
static const Candidate *
find_question_back(const Run *run)
{
    const Candidate *last = run->candidates->pdata[run->candidates->len - 1];
    return last->stance == STANCE_CLARIFY && g_str_equal(last->prompt, "review") && last->choices->len == 2
               ? last
               : NULL;
}

static char *
label_of(const Run *run, const Candidate *candidate)
{
    g_autofree char *words = candidate->reading != NULL ? g_strdup(candidate->reading)
                                                        : sql_explain(run->registry->schema, candidate->sql);
    return text_brief(words != NULL ? words : candidate->sql, LONGEST_LABEL);
}

static void
offer_readings(Run *run, const VoteGroup *leader, const VoteGroup *rival)
{
    const Candidate *asked = find_question_back(run);
    const VoteGroup *readings[] = { leader, rival };
    for (gsize i = 0; i < G_N_ELEMENTS(readings); i++) {
        const Candidate *candidate = readings[i]->best;
        g_autofree char *label =
            asked != NULL ? g_strdup(asked->choices->pdata[i]) : label_of(run, candidate);
        g_autoptr(GPtrArray) notes = notes_on(run, readings[i]);
        g_ptr_array_add(notes, g_strdup("This reading is the one that the asker chose."));
        /* The choice settles the disagreement, but answers no hint. */
        offer(run, label, candidate,
              pass_rate(run, readings[i]) < run->settings->min_pass_rate ? GRADE_BRONZE : GRADE_SILVER,
              notes);
    }
    run_conclude(run, ANSWER_CLARIFY, "%s",
                 asked != NULL && *asked->remark != '\0'
                     ? asked->remark
                     : "That can be read in two ways, which give different results. Which do you mean?");
}

void
grade_leader(Run *run)
{
    const VoteGroup *leader = vote_place(run, 0);
    run->grade = grade_of(run, leader);
    if (run->grade >= run->settings->min_grade) {
        g_autoptr(GPtrArray) notes = notes_on(run, leader);
        standing_take(run, standing_new(leader->best->origin, run->grade, notes));
        asked_keep_with_standing(run);
        run->winner = leader->best;
        if (run->outage.failure != NULL)
            run_note(run, "%s, because %s.",
                     run->winner->origin == ORIGIN_MODEL ? "Fewer models were heard"
                                                         : "The built-in planner answered",
                     run->outage.failure->message);
    } else if (vote_rival(run) != NULL) {
        offer_readings(run, leader, vote_rival(run));
    } else if (run->grade == GRADE_BRONZE) {
        g_autofree char *hints = candidate_failures(leader->best, EVIDENCE_HINT);
        grade_offer_attempt(run, leader->best, run->grade, "a doubt about its query is left");
        run_conclude(run, ANSWER_UNANSWERED, "I could not answer, because the best query is in doubt. %s",
                     hints);
    } else {
        grade_offer_attempt(run, leader->best, run->grade, "nothing confirms it");
        run_conclude(run, ANSWER_UNANSWERED,
                     "I could not answer, because the best query was graded %s and %s is required.",
                     grade_names[run->grade], grade_names[run->settings->min_grade]);
    }
}
