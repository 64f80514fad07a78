#include "pipeline/stages.h"

#include "pipeline/telemetry/record.h"

static gboolean (*const stages[STAGE_COUNT])(Run *, GError **) = {
    [STAGE_INTENT] = stage_intent,     [STAGE_SCHEMA] = stage_schema,     [STAGE_GENERATE] = stage_generate,
    [STAGE_EVALUATE] = stage_evaluate, [STAGE_RETRIEVE] = stage_retrieve, [STAGE_ANSWER] = stage_answer,
};

static void
announce(const Run *run, const char *state, double ms)
{
    if (run->question_asked->asked->listener.notify == NULL)
        return;
    g_autoptr(json_object) event = json_object_new_object();
    json_set_string(event, "stage", stage_names[run->trace.current]);
    json_set_string(event, "state", state);
    if (ms >= 0)
        json_set_rounded(event, "ms", ms);
    run_tell(run, "stage", event);
}

static gboolean
run_stage(Run *run, Stage stage, GError **error)
{
    StageTrace *entry = &run->trace.stages[stage];
    run->trace.current = stage;
    run->next = stage + 1;
    announce(run, "started", -1);

    gint64 began = g_get_monotonic_time();
    StageTrace before = *entry;
    gboolean done = stages[stage](run, error);
    entry->ran = TRUE;
    entry->ms += elapsed_ms(began);
    record_stage(run, &before, done || error == NULL ? NULL : *error);
    if (done)
        announce(run, "done", entry->ms);
    return done;
}

gboolean
stages_run(Run *run, Stage first, GError **error)
{
    for (run->next = first; !run->concluded;) {
        if (deadline_cancelled(run->question_asked->deadline))
            return fail_cancelled(error);
        if (run->next == STAGE_RETRIEVE && run->retrieval == NULL)
            run->next++;
        if (run->next > run->question_asked->last_stage)
            run_conclude(run, run->winner != NULL ? ANSWER_ANSWERED : ANSWER_UNANSWERED,
                         "Stopped after the %s stage, as asked.",
                         stage_names[run->question_asked->last_stage]);
        else if (!run_stage(run, run->next, error))
            return FALSE;
    }
    return TRUE;
}
