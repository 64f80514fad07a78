#include "pipeline/evaluate/escalation.h"

#include "base/array.h"
#include "pipeline/evaluate/vote.h"
#include "pipeline/prompts/calls.h"

/* By how many votes a result must lead for its level to stop asking. */
#define CLEAR_LEAD 2

static const guint first_waves[LEVEL_COUNT] = { 2, 2, 3 };

static const LevelSettings *
level_settings(const Run *run)
{
    return &run->services->settings->levels[run->search.level];
}

static guint
count_declined(const Run *run)
{
    return vote_count_stance(run, STANCE_CANNOT) + vote_count_stance(run, STANCE_CLARIFY);
}

static int
lead(const Run *run)
{
    const VoteGroup *leader = vote_place(run, 0);
    guint rivals = count_declined(run);
    for (guint place = 1; vote_place(run, place) != NULL; place++)
        rivals = MAX(rivals, vote_place(run, place)->members->len);
    return (leader != NULL ? (int)leader->members->len : 0) - (int)rivals;
}

static gboolean
any_model_ran(const Run *run)
{
    FOR_EACH (const Candidate, candidate, run->candidates) {
        if (candidate->origin == ORIGIN_MODEL && candidate->rows != NULL)
            return TRUE;
    }
    return FALSE;
}

gboolean
escalation_declined(const Run *run)
{
    const VoteGroup *leader = vote_place(run, 0);
    return count_declined(run) > (leader != NULL ? leader->members->len : 0);
}

SearchProblem
escalation_problem(const Run *run)
{
    const VoteGroup *leader = vote_place(run, 0);
    if (escalation_declined(run))
        return PROBLEM_NONE;
    if (leader == NULL)
        return PROBLEM_NOTHING_RAN;
    if (candidate_pass_rate(leader->best) < run->settings->min_pass_rate)
        return PROBLEM_TESTS_FAIL;
    if (lead(run) <= 0)
        return PROBLEM_DISAGREEMENT;
    return run->search.spent > 0 && !any_model_ran(run) ? PROBLEM_ONLY_PLANNER_RAN : PROBLEM_NONE;
}

gboolean
escalation_may_ask_again(const Run *run)
{
    return run->timeout == NULL && calls_left(run) > 0;
}

guint
escalation_first_wave(const Run *run)
{
    return run->timeout != NULL ? 0 : MIN(first_waves[run->search.level], level_settings(run)->candidates);
}

guint
escalation_next_wave(const Run *run)
{
    const CandidateSearch *search = &run->search;
    const LevelSettings *level = level_settings(run);
    if (level_model(run, search->level) == NULL || !escalation_may_ask_again(run) || escalation_declined(run))
        return 0;
    /*
     * No model has been asked yet: a verified example or the planner went first. Ask one only if that did not
     * run.
     */
    if (search->spent == 0)
        return vote_place(run, 0) == NULL ? escalation_first_wave(run) : 0;

    /* If every query failed, or all agree on a result that fails its tests, only ask models not yet asked. */
    SearchProblem problem = escalation_problem(run);
    int wanted = CLEAR_LEAD - MAX(lead(run), 0);
    if (problem == PROBLEM_NOTHING_RAN || (problem == PROBLEM_TESTS_FAIL && wanted <= 0))
        wanted = search->turn < level->models->len ? MAX(wanted, 1) : 0;
    return (guint)CLAMP(wanted, 0, (int)level->candidates - (int)search->spent);
}

gboolean
escalation_escalate(Run *run)
{
    static const char *const reasons[] = {
        [PROBLEM_NOTHING_RAN] = "Earlier attempts gave no query that runs.",
        [PROBLEM_TESTS_FAIL] = "Earlier attempts failed their tests.",
        [PROBLEM_DISAGREEMENT] = "Earlier attempts disagreed on the result.",
    };
    CandidateSearch *search = &run->search;
    SearchProblem problem = escalation_problem(run);
    if (reasons[problem] == NULL || !escalation_may_ask_again(run) ||
        (problem == PROBLEM_DISAGREEMENT && search->level != LEVEL_BASIC))
        return FALSE;

    for (Level level = search->level + 1; level < LEVEL_COUNT; level++) {
        if (level_model(run, level) == NULL)
            continue;
        trace_note(&run->trace, "Escalated to %s. %s", level_names[level], reasons[problem]);
        search->why = run->candidates->len > 0 ? reasons[problem] : NULL;
        search->level = level;
        search->spent = search->turn = 0;
        search->wave = escalation_first_wave(run);
        return TRUE;
    }
    return FALSE;
}
