#include "pipeline/telemetry/trace.h"

const char *const stage_names[] = { "cache",    "intent",   "schema", "generate",
                                    "evaluate", "retrieve", "answer", NULL };

static json_object *
list_in(json_object **list)
{
    if (*list == NULL)
        *list = json_object_new_array();
    return *list;
}

void
trace_note(Trace *trace, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_push_string(list_in(&trace->stages[trace->current].notes), note);
}

static json_object *
push_call(json_object **list, const ModelCall *call)
{
    json_object *entry = json_push_object(list_in(list));
    json_set_string(entry, "step", call->step);
    json_set_string(entry, "model", call->model->head.name);
    json_set_rounded(entry, "ms", call->ms);
    json_set_int(entry, "tokens_in", call->tokens_in);
    json_set_int(entry, "tokens_out", call->tokens_out);
    json_set_int(entry, "tokens_cached", call->tokens_cached);
    json_set_int(entry, "tokens_reasoning", call->tokens_reasoning);
    json_set_string(entry, "error", call->error != NULL ? call->error->message : NULL);
    return entry;
}

void
trace_call(Trace *trace, const ModelCall *call)
{
    StageTrace *stage = &trace->stages[trace->current];

    stage->tokens_in += call->tokens_in;
    stage->tokens_out += call->tokens_out;
    push_call(&stage->calls, call);

    json_object *exchange = push_call(&stage->exchanges, call);
    if (call->user == NULL)
        return;
    stage->model_calls += 1 + call->was_raised;
    if (call->was_raised)
        trace_note(trace, "The reply of %s was cut, so it was asked again with a higher limit.",
                   call->model->head.name);
    json_set_string(exchange, "system", call->system);
    json_set_string(exchange, "user", call->user);
    json_set_string(exchange, "reply", call->text);
}

StageTrace
trace_total(const Trace *trace)
{
    StageTrace total = { 0 };
    for (Stage i = 0; i < STAGE_COUNT; i++) {
        total.ms += trace->stages[i].ms;
        total.model_calls += trace->stages[i].model_calls;
        total.tokens_in += trace->stages[i].tokens_in;
        total.tokens_out += trace->stages[i].tokens_out;
    }
    return total;
}

/* Written as text, not as a json-c tree, because cache hits also come here and must stay cheap. */
void
trace_append_json(const Trace *trace, GString *out)
{
    const char *separator = "";
    g_string_append_c(out, '[');
    for (Stage i = 0; i < STAGE_COUNT; i++) {
        const StageTrace *stage = &trace->stages[i];
        if (!stage->ran)
            continue;
        g_string_append_printf(
            out, "%s{\"stage\":\"%s\",\"ms\":%.3f,\"model_calls\":%u,\"tokens_in\":%u,\"tokens_out\":%u",
            separator, stage_names[i], stage->ms, stage->model_calls, stage->tokens_in, stage->tokens_out);
        if (stage->notes != NULL)
            g_string_append_printf(out, ",\"notes\":%s", json_text(stage->notes));
        if (stage->calls != NULL)
            g_string_append_printf(out, ",\"calls\":%s",
                                   json_text(trace->with_prompts ? stage->exchanges : stage->calls));
        g_string_append_c(out, '}');
        separator = ",";
    }
    g_string_append_c(out, ']');
}

void
trace_clear(Trace *trace)
{
    for (Stage i = 0; i < STAGE_COUNT; i++) {
        json_object_put(trace->stages[i].notes);
        json_object_put(trace->stages[i].calls);
        json_object_put(trace->stages[i].exchanges);
    }
}
