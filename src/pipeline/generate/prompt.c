#include "pipeline/generate/prompt.h"

#include "pipeline/generate/reply.h"
#include "pipeline/prompts/prompt_data.h"
#include "pipeline/schema/render.h"

#define MOST_FAILED_ATTEMPTS 2
#define LONGEST_QUOTED_SQL 2000

static const char *const styles[] = { "direct", "plan", "divide" };

/* Room is kept for what a retry adds, so that it shows the same schema and the provider's cache serves it. */
static void
add_knowledge(Run *run, const ModelSettings *model, guint taken, json_object *data)
{
    taken = MAX(taken + model_estimate_tokens(json_text(run->looks)), prompt_reserve(run, model));
    if (!link_render(run->link, run_share(run), prompt_room(run, model, taken), data))
        trace_note(&run->trace, "No table fits the context of %s; raise its context_tokens.",
                   model->head.name);
}

json_object *
prompt_knowledge(Run *run, const ModelSettings *model, guint taken)
{
    json_object *data = json_object_new_object();
    add_knowledge(run, model, taken, data);
    return data;
}

/* Returns its tokens. The SQL is the model's own text: mending may have put stored values in. */
static guint
add_failed_attempt(const Run *run, const Candidate *faulty, json_object *failed_attempts)
{
    g_autoptr(json_object) attempt = json_object_new_object();
    if (!disclose_problem(run, faulty, attempt))
        return 0;
    g_autofree char *sql = text_shorten(faulty->written != NULL ? faulty->written : "", LONGEST_QUOTED_SQL);
    json_set_string(attempt, "own_sql", sql);
    json_object_array_add(failed_attempts, json_object_get(attempt));
    return model_estimate_tokens(json_text(attempt));
}

/* After an escalation, the latest attempts that went wrong. */
static guint
add_failed_attempts(const Run *run, json_object *data)
{
    json_object *failed_attempts = json_add_array(data, "failed_attempts");
    const char *previous = NULL;
    guint tokens = 0;
    for (guint i = run->candidates->len;
         run->search.why != NULL && i-- > 0 && json_length(failed_attempts) < MOST_FAILED_ATTEMPTS;) {
        const Candidate *candidate = run->candidates->pdata[i];
        if (candidate->origin == ORIGIN_MODEL && candidate->written != NULL &&
            g_strcmp0(candidate->written, previous) != 0) {
            tokens += add_failed_attempt(run, candidate, failed_attempts);
            previous = candidate->written;
        }
    }
    json_set_string(data, "why", run->search.why);
    return tokens;
}

Call *
prompt_for_candidate(Run *run, const ModelSettings *model, guint number, const char **style)
{
    g_autoptr(json_object) data = json_object_new_object();
    *style = styles[number % G_N_ELEMENTS(styles)];
    json_set_string(data, "style", *style);
    add_knowledge(run, model, add_failed_attempts(run, data), data);

    Call *call = call_new(run, model, "generate", "generate.cs", data);
    call->model_call.temperature = MIN(0.15 * number, 0.8);
    return call;
}

Call *
prompt_for_repair(Run *run, const ModelSettings *model, const Candidate *faulty)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_set_string(data, "style", "repair");
    add_knowledge(run, model, add_failed_attempt(run, faulty, json_add_array(data, "failed_attempts")), data);
    return call_new(run, model, "repair", "generate.cs", data);
}

Candidate *
prompt_read_reply(const Run *run, const Call *call, const char *style)
{
    const ModelCall *made = &call->model_call;
    Candidate *candidate = reply_read(made->text != NULL ? made->text : "", run->registry->schema->dialect);
    candidate->model = made->model;
    candidate->prompt = style;
    if (made->error != NULL)
        candidate->rejection = g_error_copy(made->error);
    else if (candidate->stance == STANCE_NOTHING)
        g_set_error(&candidate->rejection, ROWSAY_ERROR, ERROR_MODEL_REPLY, "the model's reply held no SQL");
    return candidate;
}
