/* Calls to chat models: writes the request, and turns the reply into text or an error. */
#include "model/request.h"

#define BYTES_PER_TOKEN 3
#define SMALLEST_WINDOW 1024
#define WINDOW_SLACK 8
#define MOST_CHARS_PER_TOKEN 5

guint
model_estimate_tokens(const char *text)
{
    /* Prose takes four bytes a token, schemas and SQL nearer three. Many tokenizers split every digit. */
    gsize weight = 0;
    for (const char *at = text; at != NULL && *at != '\0'; at++)
        weight += g_ascii_isdigit(*at) ? BYTES_PER_TOKEN : 1;
    return (guint)((weight + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN);
}

guint
model_estimate_prompt(const ModelCall *call)
{
    return model_estimate_tokens(call->system) + model_estimate_tokens(call->user);
}

/* Models that reason, as nearly all hosted ones do, refuse a temperature or go in circles at a low one. */
static gboolean
sends_temperature(const ModelSettings *model, guint quirks)
{
    if (quirks & QUIRK_NO_TEMPERATURE)
        return FALSE;
    if (model->send_temperature >= 0)
        return model->send_temperature;
    return !endpoint_is_hosted(model) && model->reasoning_effort <= EFFORT_NONE && !(quirks & QUIRK_REASONS);
}

static void
write_chat(const ModelRequest *request, json_object *body)
{
    const ModelCall *call = request->subject;
    ModelSizes sizes = request->sizes;
    guint limit = request->quirks & QUIRK_LONG_REPLIES ? model_raised_limit(sizes, call) : sizes.reply;
    Prompt prompt = { .model = call->model,
                      .system = call->system != NULL && *call->system != '\0' ? call->system : NULL,
                      .user = call->user,
                      .temperature = sends_temperature(call->model, request->quirks) ? call->temperature : -1,
                      .max_tokens = limit,
                      .context_tokens =
                          sizes.context + (sizes.origin == SIZE_ASSUMED ? limit - sizes.reply : 0),
                      .quirks = request->quirks,
                      .at_provider = request->endpoint.at_provider };
    json_set_bool(body, "stream", !(request->quirks & QUIRK_NO_STREAM));
    protocol_for(call->model)->write(&prompt, body);
}

/*
 * Ollama's /v1, and its older versions, silently cut a prompt to the context window or half of it. The sign
 * is a token count that is about a power of two, and too low for the text.
 */
static gboolean
prompt_was_cut(const ModelCall *call, guint counted)
{
    guint window = 1U << (g_bit_storage(counted + WINDOW_SLACK) - 1);
    if (window < SMALLEST_WINDOW || counted > window + WINDOW_SLACK)
        return FALSE;
    glong chars =
        (call->system != NULL ? g_utf8_strlen(call->system, -1) : 0) + g_utf8_strlen(call->user, -1);
    return chars > (glong)counted * MOST_CHARS_PER_TOKEN;
}

static void
count_tokens(ModelCall *call, const Reply *reply)
{
    guint out = reply->tokens_out > 0
                    ? reply->tokens_out
                    : model_estimate_tokens(reply->text->str) + model_estimate_tokens(reply->reasoning->str);
    guint reasoning = reply->tokens_reasoning > 0 ? reply->tokens_reasoning : reply_estimate_reasoning(reply);
    call->tokens_in += reply->tokens_in > 0 ? reply->tokens_in : model_estimate_prompt(call);
    call->tokens_out += out;
    call->tokens_cached += reply->tokens_cached;
    call->tokens_reasoning += MIN(reasoning, out);
}

static char *
read_reply(ModelCall *call, const Reply *reply, GError **error)
{
    count_tokens(call, reply);
    call->is_starved = reply->flaw == FLAW_CUT && (call->was_raised || !reply_has_words(reply));
    if (prompt_was_cut(call, reply->tokens_in))
        return fail_null(error, ERROR_MODEL_CONTEXT,
                         "the server read only %u tokens of the prompt; lower context_tokens, or for Ollama "
                         "set provider = ollama",
                         reply->tokens_in);
    return reply_text(reply, error);
}

/* A provider charges for a prompt that it was working on when Rowsay hung up. */
static gboolean
was_abandoned(const ModelCall *call)
{
    return call->attempts > 0 &&
           (error_is(call->error, ERROR_CANCELLED) || error_is(call->error, ERROR_MODEL_TIMEOUT));
}

/* Returns whether the call is worth making again with a higher limit. */
static gboolean
take_result(ModelCall *call, ModelRequest *request)
{
    call->attempts += request->attempts;
    call->ms += request->ms;
    /* If the server has no room for the raised limit, the fault is still that the reply was cut. */
    if (call->was_raised && error_is(request->error, ERROR_MODEL_CONTEXT)) {
        call->is_starved = TRUE;
        return FALSE;
    }
    g_clear_error(&call->error);
    call->is_starved = FALSE;
    call->error = g_steal_pointer(&request->error);
    gboolean was_cut = call->error == NULL && request->reply->flaw == FLAW_CUT;
    if (call->error == NULL)
        call->text = read_reply(call, request->reply, &call->error);
    else if (was_abandoned(call))
        call->tokens_in += model_estimate_prompt(call);
    model_name_in_error(call->model, &call->error);
    return was_cut && !call->is_last && !(request->quirks & QUIRK_LONG_REPLIES) &&
           model_raised_limit(request->sizes, call) > request->sizes.reply;
}

/* Marks with `was_raised` the calls that are to be made again. */
static void
make_calls(ModelClient *client, const GPtrArray *calls, guint quirks, Deadline deadline)
{
    if (calls->len == 0)
        return;
    g_autofree ModelRequest *requests = g_new(ModelRequest, calls->len);
    for (guint i = 0; i < calls->len; i++) {
        const ModelCall *call = calls->pdata[i];
        requests[i] = (ModelRequest){ .model = call->model,
                                      .task = TASK_CHAT,
                                      .run_id = call->run_id,
                                      .step = call->step,
                                      .traceparent = call->traceparent,
                                      .quirks = quirks,
                                      .write = write_chat,
                                      .subject = call,
                                      .read = protocol_for(call->model)->read };
    }
    requests_run(client, requests, calls->len, deadline);
    for (guint i = 0; i < calls->len; i++) {
        ModelCall *call = calls->pdata[i];
        if (take_result(call, &requests[i]))
            call->was_raised = TRUE;
        request_clear(&requests[i]);
    }
}

void
model_call_all(ModelClient *client, ModelCall *const *calls, gsize count, Deadline deadline)
{
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (gsize i = 0; i < count; i++) {
        model_call_clear(calls[i]);
        g_ptr_array_add(due, calls[i]);
    }
    make_calls(client, due, 0, deadline);

    g_ptr_array_set_size(due, 0);
    for (gsize i = 0; i < count; i++) {
        if (calls[i]->was_raised)
            g_ptr_array_add(due, calls[i]);
    }
    make_calls(client, due, QUIRK_LONG_REPLIES, deadline);
}

gboolean
model_call(ModelClient *client, ModelCall *call, Deadline deadline)
{
    model_call_all(client, &call, 1, deadline);
    return call->error == NULL;
}

void
model_call_clear(ModelCall *call)
{
    g_clear_pointer(&call->text, g_free);
    g_clear_error(&call->error);
    call->tokens_in = call->tokens_out = call->tokens_cached = call->tokens_reasoning = call->attempts = 0;
    call->was_raised = call->is_starved = FALSE;
    call->ms = 0;
}
