#include "pipeline/evaluate/escalation.h"

#include "base/array.h"
#include "pipeline/evaluate/vote.h"
#include "pipeline/prompts/calls.h"

/* By how many votes a result must lead for its level to stop asking. */
#define CLEAR_LEAD 2
#define WORN_OUT_ATTEMPTS 3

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

static gboolean
a_model_leads(const Run *run)
{
    return vote_place(run, 0) != NULL && vote_place(run, 0)->best->origin == ORIGIN_MODEL;
}

/* The planner's own reading is for a review to weigh, so it holds up no level. */
static int
lead(const Run *run)
{
    guint rivals = count_declined(run);
    for (guint place = 1; vote_place(run, place) != NULL; place++) {
        if (vote_place(run, place)->best->origin == ORIGIN_MODEL)
            rivals = MAX(rivals, vote_place(run, place)->members->len);
    }
    return (a_model_leads(run) ? (int)vote_place(run, 0)->members->len : 0) - (int)rivals;
}

gboolean
escalation_declined(const Run *run)
{
    return count_declined(run) > (a_model_leads(run) ? vote_place(run, 0)->members->len : 0);
}

gboolean
escalation_lacks_query(const Run *run)
{
    gboolean asked_a_model = run->search.spent > 0;
    return !escalation_declined(run) && (asked_a_model ? !a_model_leads(run) : vote_place(run, 0) == NULL);
}

gboolean
escalation_may_ask_again(const Run *run)
{
    return run->timeout == NULL && calls_left(run) > 0;
}

static gboolean
replied_alike(const Run *run, const Candidate *a, const Candidate *b)
{
    if (a->rows != NULL && b->rows != NULL)
        return vote_agree(run, a, b);
    return a->stance == b->stance && g_strcmp0(a->written, b->written) == 0;
}

gboolean
escalation_may_ask_model(const Run *run, const ModelSettings *model)
{
    FOR_EACH (const Candidate, a, run->candidates) {
        FOR_EACH (const Candidate, b, run->candidates) {
            if (a < b && a->model == model && b->model == model && a->tried && b->tried &&
                replied_alike(run, a, b))
                return FALSE;
        }
    }
    return model_is_up(run, model);
}

guint
escalation_count_models(const Run *run, Level level)
{
    guint count = 0;
    FOR_EACH (const ModelSettings, model, run->services->settings->levels[level].models)
        count += escalation_may_ask_model(run, model);
    return count;
}

guint
escalation_first_wave(const Run *run)
{
    /* A model's third sample waits, as its first two may be alike. */
    guint most = MIN(level_settings(run)->candidates, 2 * escalation_count_models(run, run->search.level));
    return run->timeout != NULL ? 0 : MIN(first_waves[run->search.level], most);
}

guint
escalation_next_wave(const Run *run)
{
    const CandidateSearch *search = &run->search;
    const LevelSettings *level = level_settings(run);
    guint models = escalation_count_models(run, search->level);
    if (models == 0 || !escalation_may_ask_again(run) || escalation_declined(run))
        return 0;
    /* A verified example or the planner went first. Ask a model only if that did not run. */
    if (search->spent == 0)
        return vote_place(run, 0) == NULL ? escalation_first_wave(run) : 0;

    /* If no query is sound, only ask models that have not been asked: the others get a repair. */
    int wanted = CLEAR_LEAD - MAX(lead(run), 0);
    if (!a_model_leads(run) && search->turn >= level->models->len)
        wanted = 0;
    return (guint)CLAMP(MIN(wanted, (int)models), 0, (int)level->candidates - (int)search->spent);
}

/* A model that has failed several times is unlikely to do better at a higher level. */
static gboolean
has_a_fresh_model(const Run *run, Level level)
{
    FOR_EACH (const ModelSettings, model, run->services->settings->levels[level].models) {
        guint attempts = 0;
        FOR_EACH (const Candidate, candidate, run->candidates)
            attempts += candidate->model == model;
        if (attempts < WORN_OUT_ATTEMPTS && escalation_may_ask_model(run, model))
            return TRUE;
    }
    return FALSE;
}

gboolean
escalation_escalate(Run *run)
{
    static const char reason[] = "Earlier attempts gave no sound query.";
    CandidateSearch *search = &run->search;
    if (!escalation_lacks_query(run) || !escalation_may_ask_again(run))
        return FALSE;

    for (Level level = search->level + 1; level < LEVEL_COUNT; level++) {
        if (!has_a_fresh_model(run, level))
            continue;
        trace_note(&run->trace, "Escalated to %s. %s", level_names[level], reason);
        search->why = run->candidates->len > 0 ? reason : NULL;
        search->level = level;
        search->spent = search->turn = 0;
        search->wave = escalation_first_wave(run);
        return TRUE;
    }
    return FALSE;
}
