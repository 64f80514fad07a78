#include "pipeline/prompts/calls.h"

#include "pipeline/answer/why.h"

#include "base/array.h"
#include "pipeline/limits/budget.h"
#include "pipeline/look/look.h"
#include "pipeline/retrieve/filter.h"
#include "pipeline/telemetry/record.h"

/* More tokens than the fixed text of the longest template has. */
#define TEMPLATE_TOKENS 1150
/* A model with a smaller context gets the instructions in brief, and cannot ask for looks. */
#define LEAST_FULL_CONTEXT 4096
#define BRIEF_TEMPLATE_TOKENS 450
#define LEAST_ROOM 100
#define FOLLOW_UPS_SHOWN 3
#define LONGEST_EARLIER_SQL 2000

ModelSizes
calls_sizes(const Run *run, const ModelSettings *model)
{
    return model_sizes_ask(run->services->models, model, run->question_asked->deadline);
}

/* Only the latest turn's SQL is shown, since it includes all that the earlier turns decided. */
static void
add_earlier_turns(const Run *run, json_object *list)
{
    const GPtrArray *earlier = run->question_asked->history;
    for (guint i = 0; earlier != NULL && i < earlier->len; i++) {
        const EarlierTurn *turn = earlier->pdata[i];
        if (i > 0 && i + FOLLOW_UPS_SHOWN < earlier->len)
            continue;
        json_object *entry = json_push_object(list);
        json_set_string(entry, "question", turn->question);
        if (i + 1 < earlier->len || turn->sql == NULL)
            continue;
        g_autofree char *bounded = text_shorten(turn->sql, LONGEST_EARLIER_SQL);
        json_set_string(entry, "sql", bounded);
    }
}

static void
add_clock(const Clock *clock, json_object *data)
{
    char today[32];
    GDate date = day_date(clock->today);
    if (g_date_strftime(today, sizeof today, "%A %F", &date) > 0)
        json_set_string(data, "today", today);
    g_autoptr(GDateTime) now = clock->zone != NULL ? g_date_time_new_now(clock->zone) : NULL;
    if (now != NULL && g_date_time_get_utc_offset(now) != 0) {
        g_autofree char *offset = g_date_time_format(now, "UTC%:z");
        json_set_string(data, "offset", offset);
    }
    if (clock->fiscal_start > 1)
        json_set_int(data, "fiscal_start", clock->fiscal_start);
}

static void
add_common_data(const Run *run, json_object *data)
{
    if (run->speaks_of_now)
        add_clock(&run->question_asked->clock, data);
    json_set_bool(data, "asks_why", why_is_asked(run));
    json_set_bool(data, "is_follow_up", run->question_asked->earlier != NULL);
    json_set_string(data, "question", run->question_asked->question);
    json_set_string(data, "hint", run->question_asked->hint);
    if (run->question_asked->asked->facts != NULL)
        json_set_strings(data, "facts", run->question_asked->asked->facts);
    add_earlier_turns(run, json_add_array(data, "earlier"));
    filter_describe(run, data);
    json_set_string(data, "dialect", run->registry->schema->dialect->name);
    json_set_bool(data, "needs_typed_literals", !run->registry->schema->dialect->values.converts_strings);
}

static const char *
traceparent_of(const Run *run)
{
    return *run->question_asked->traceparent != '\0' ? run->question_asked->traceparent : NULL;
}

static gboolean
is_brief(ModelSizes sizes)
{
    return sizes.context < LEAST_FULL_CONTEXT;
}

static void
add_looks(const Run *run, const ModelSettings *model, json_object *data)
{
    gboolean brief = is_brief(calls_sizes(run, model));
    json_set_bool(data, "is_brief", brief);
    json_set_bool(data, "may_look", !brief);
    json_set_bool(data, "may_probe", share_allows(run_share(run), CONTENT_ROWS));
    json_object *looks = json_add_array(data, "looks");
    for (gsize i = 0; !brief && i < json_length(run->looks); i++)
        json_object_array_add(looks, json_object_get(json_at(run->looks, i)));
}

Call *
call_new(const Run *run, const ModelSettings *model, const char *step, const char *template,
         json_object *data)
{
    add_common_data(run, data);
    if (g_str_equal(step, "generate") || g_str_equal(step, "repair"))
        add_looks(run, model, data);
    return share_call_new(run_share(run), run->registry->schema->dialect, template, data,
                          (ModelCall){ .model = model,
                                       .run_id = run->question_asked->id,
                                       .traceparent = traceparent_of(run),
                                       .step = step });
}

static gboolean
is_outage(const GError *failure)
{
    return error_is(failure, ERROR_MODEL) || error_is(failure, ERROR_MODEL_TIMEOUT);
}

static void
note_outage(Run *run, const ModelCall *call)
{
    if (!is_outage(call->error) && !call->is_starved)
        return;
    array_add_once(run->outage.down, call->model);
    if (run->outage.failure == NULL)
        run->outage.failure = call->is_starved
                                  ? g_error_new_literal(ROWSAY_ERROR, ERROR_MODEL, call->error->message)
                                  : g_error_copy(call->error);
}

/*
 * The budget refused the calls. Treat every model as down from here on; the planner may still answer. Takes
 * `refusal`.
 */
static void
withhold_models(Run *run, const GPtrArray *ready, GError *refusal)
{
    FOR_EACH (ModelCall, call, ready)
        call->error = g_error_copy(refusal);
    FOR_EACH (const ModelSettings, model, run->services->settings->models)
        array_add_once(run->outage.down, model);
    g_clear_error(&run->outage.failure);
    run->outage.failure = refusal;
}

gboolean
calls_were_withheld(const Run *run)
{
    return run->outage.failure != NULL && !is_outage(run->outage.failure);
}

static void
account_for(gpointer context, const ModelCall *call)
{
    Run *run = context;
    trace_call(&run->trace, call);
    run->trace.cost += record_cost(run->services, call);
}

Embedder
calls_embedder(Run *run)
{
    return (Embedder){ .model = run->settings->embedding_model,
                       .share = source_settings(run->source)->embedding_share,
                       .client = run->services->models,
                       .shm = run->services->shm,
                       .state_folder = run->services->settings->server.state,
                       .run_id = run->question_asked->id,
                       .traceparent = traceparent_of(run),
                       .deadline = run->question_asked->deadline,
                       .account = account_for,
                       .context = run };
}

/* Gives `call` a new prompt, from the same template and data but with the run's present looks. */
static void
renew(const Run *run, Call *call)
{
    g_autoptr(json_object) data = call_data(call);
    g_autoptr(Call) other =
        call_new(run, call->model_call.model, call->model_call.step, call->template, data);
    other->model_call.temperature = call->model_call.temperature;
    Call old = *call;
    *call = *other;
    *other = old;
}

static void
follow_looks(Run *run, const GPtrArray *calls)
{
    g_autoptr(GPtrArray) again = g_ptr_array_new();
    FOR_EACH (Call, call, calls) {
        if (again->len < calls_left(run) && look_take(run, call))
            g_ptr_array_add(again, call);
    }
    FOR_EACH (Call, call, again)
        renew(run, call);
    if (again->len > 0)
        calls_make(run, again);
}

void
calls_make(Run *run, const GPtrArray *calls)
{
    g_autoptr(GPtrArray) ready = g_ptr_array_new();
    FOR_EACH (Call, call, calls) {
        call->model_call.is_last = calls_left(run) <= calls->len + ready->len;
        if (call->model_call.error == NULL)
            g_ptr_array_add(ready, &call->model_call);
    }
    GError *refusal = NULL;
    if (!budget_call_all(run->services, run->question_asked->asked->user, (ModelCall **)ready->pdata,
                         ready->len, run->question_asked->deadline, &refusal)) {
        withhold_models(run, ready, refusal);
        return;
    }
    FOR_EACH (const Call, call, calls) {
        account_for(run, &call->model_call);
        note_outage(run, &call->model_call);
    }
    follow_looks(run, calls);
}

void
call_make(Run *run, Call *call)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    g_ptr_array_add(calls, call);
    calls_make(run, calls);
}

guint
calls_left(const Run *run)
{
    guint made = trace_total(&run->trace).model_calls;
    if (made >= run->settings->max_calls || deadline_passed(run->question_asked->deadline))
        return 0;
    return run->settings->max_calls - made;
}

gboolean
model_is_up(const Run *run, const ModelSettings *model)
{
    return !array_has(run->outage.down, model);
}

const ModelSettings *
level_model(const Run *run, Level level)
{
    FOR_EACH (const ModelSettings, model, run->services->settings->levels[level].models) {
        if (model_is_up(run, model))
            return model;
    }
    return NULL;
}

guint
prompt_room(const Run *run, const ModelSettings *model, guint taken)
{
    g_autoptr(json_object) common = json_object_new_object();
    add_common_data(run, common);
    ModelSizes sizes = calls_sizes(run, model);
    taken += sizes.reply + (is_brief(sizes) ? BRIEF_TEMPLATE_TOKENS : TEMPLATE_TOKENS) +
             model_estimate_tokens(json_text(common));
    guint room = sizes.context > taken ? sizes.context - taken : 0;
    return MAX(room >> run->search.shrinks, LEAST_ROOM);
}

guint
prompt_reserve(const Run *run, const ModelSettings *model)
{
    ModelSizes sizes = calls_sizes(run, model);
    return is_brief(sizes) ? 0 : MOST_LOOKS * look_room(sizes);
}

char *
call_optional(Run *run, const ModelSettings *model, const char *step, const char *template, json_object *data)
{
    if (calls_left(run) == 0) {
        trace_note(&run->trace, "Skipped the %s step: the time or the cap on calls was used up.", step);
        return NULL;
    }
    g_autoptr(Call) call = call_new(run, model, step, template, data);
    call_make(run, call);

    const ModelCall *made = &call->model_call;
    if (made->text != NULL && *g_strstrip(made->text) != '\0')
        return g_strdup(made->text);
    trace_note(&run->trace, "Skipped the %s step: %s.", step,
               made->error != NULL ? made->error->message : "the reply was empty");
    return NULL;
}
