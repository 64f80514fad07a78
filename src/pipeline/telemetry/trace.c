#include "pipeline/telemetry/trace.h"

const char *const stage_names[] = { "cache",    "intent",   "schema", "generate",
                                    "evaluate", "retrieve", "answer", NULL };

/* Makes way for one more item in the text of an array, which has no brackets yet. */
static GString *
next_item(GString **items)
{
    return *items != NULL ? g_string_append_c(*items, ',') : (*items = g_string_new(NULL));
}

void
trace_note(Trace *trace, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_append_text(next_item(&trace->stages[trace->current].notes), "", note);
}

/* An object that is still to be closed. */
static GString *
describe_call(const ModelCall *call)
{
    GString *text = g_string_new(NULL);
    json_append_text(text, "{\"step\":", call->step);
    json_append_text(text, ",\"model\":", call->model->head.name);
    g_string_append_printf(
        text, ",\"ms\":%.3f,\"tokens_in\":%u,\"tokens_out\":%u,\"tokens_cached\":%u,\"tokens_reasoning\":%u",
        call->ms, call->tokens_in, call->tokens_out, call->tokens_cached, call->tokens_reasoning);
    json_append_text(text, ",\"error\":", call->error != NULL ? call->error->message : NULL);
    return text;
}

void
trace_call(Trace *trace, const ModelCall *call)
{
    StageTrace *stage = &trace->stages[trace->current];
    stage->tokens_in += call->tokens_in;
    stage->tokens_out += call->tokens_out;

    g_autoptr(GString) description = describe_call(call);
    g_string_append_c(g_string_append(next_item(&stage->calls), description->str), '}');
    GString *exchange = g_string_append(next_item(&stage->exchanges), description->str);
    if (call->user != NULL) {
        stage->model_calls += 1 + call->was_raised;
        json_append_text(exchange, ",\"system\":", call->system);
        json_append_text(exchange, ",\"user\":", call->user);
        json_append_text(exchange, ",\"reply\":", call->text);
    }
    g_string_append_c(exchange, '}');
    if (call->was_raised)
        trace_note(trace, "The reply of %s was cut, so it was asked again with a higher limit.",
                   call->model->head.name);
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

static void
append_items(GString *out, const char *opening, const GString *items)
{
    if (items != NULL)
        g_string_append_c(g_string_append_len(g_string_append(out, opening), items->str, (gssize)items->len),
                          ']');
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
        append_items(out, ",\"notes\":[", stage->notes);
        append_items(out, ",\"calls\":[", trace->with_prompts ? stage->exchanges : stage->calls);
        g_string_append_c(out, '}');
        separator = ",";
    }
    g_string_append_c(out, ']');
}

static void
text_free(GString *text)
{
    g_string_free(text, TRUE);
}

void
trace_clear(Trace *trace)
{
    for (Stage i = 0; i < STAGE_COUNT; i++) {
        g_clear_pointer(&trace->stages[i].notes, text_free);
        g_clear_pointer(&trace->stages[i].calls, text_free);
        g_clear_pointer(&trace->stages[i].exchanges, text_free);
    }
}
