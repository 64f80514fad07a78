#include "pipeline/generate/wave.h"

#include "base/array.h"
#include "pipeline/evaluate/escalation.h"
#include "pipeline/generate/prompt.h"
#include "pipeline/generate/reply.h"

#define MOST_SHRINKS 2

static const ModelSettings *
next_model(Run *run)
{
    const GPtrArray *models = run->services->settings->levels[run->search.level].models;
    for (;;) {
        const ModelSettings *model = models->pdata[run->search.turn++ % models->len];
        if (escalation_may_ask_model(run, model))
            return model;
    }
}

static guint
count_generated(const Run *run)
{
    guint count = 0;
    FOR_EACH (const Candidate, candidate, run->candidates)
        count += candidate->origin == ORIGIN_MODEL && !g_str_equal(candidate->prompt, "repair");
    return count;
}

static gboolean
ask_once(Run *run, GError **error)
{
    CandidateSearch *search = &run->search;
    guint count = MIN(search->wave, calls_left(run));
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)call_free);
    g_autofree const char **styles = g_new(const char *, count);
    for (guint i = 0, first = count_generated(run); i < count; i++)
        g_ptr_array_add(calls, prompt_for_candidate(run, next_model(run), first + i, &styles[i]));
    calls_make(run, calls);

    gboolean too_large = FALSE;
    for (guint i = 0; i < count; i++) {
        const Call *call = calls->pdata[i];
        const GError *failure = call->model_call.error;
        if (error_is(failure, ERROR_CANCELLED))
            return fail_cancelled(error);
        if (error_is(failure, ERROR_MODEL_CONTEXT) && search->shrinks < MOST_SHRINKS) {
            too_large = TRUE;
        } else if (failure == NULL || model_is_up(run, call->model_call.model)) {
            if (reply_follows_on(call->model_call.text))
                run_take_as_follow_up(run);
            g_ptr_array_add(run->candidates, prompt_read_reply(run, call, styles[i]));
            search->spent++;
            search->wave--;
        }
    }
    search->shrinks += too_large;
    return TRUE;
}

gboolean
wave_generate(Run *run, GError **error)
{
    while (run->search.wave > 0 && calls_left(run) > 0 &&
           escalation_count_models(run, run->search.level) > 0) {
        if (!ask_once(run, error))
            return FALSE;
    }
    return TRUE;
}
