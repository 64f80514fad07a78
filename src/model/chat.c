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

static void
write_chat(const ModelRequest *request, json_object *body)
{
    const ModelCall *call = request->subject;
    const ModelSettings *model = call->model;
    gboolean sends_temperature = model->send_temperature && !(request->quirks & QUIRK_NO_TEMPERATURE);
    Prompt prompt = { .model = model,
                      .system = call->system != NULL && *call->system != '\0' ? call->system : NULL,
                      .user = call->user,
                      .temperature = sends_temperature ? call->temperature : -1,
                      .max_tokens = call->max_tokens > 0 ? call->max_tokens : model->reply_tokens,
                      .quirks = request->quirks,
                      .at_provider = request->endpoint.at_provider };
    json_set_bool(body, "stream", !(request->quirks & QUIRK_NO_STREAM));
    protocol_for(model)->write(&prompt, body);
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

static guint
estimate_prompt(const ModelCall *call)
{
    return model_estimate_tokens(call->system) + model_estimate_tokens(call->user);
}

static char *
read_reply(ModelCall *call, const Reply *reply, GError **error)
{
    call->tokens_in = reply->tokens_in > 0 ? reply->tokens_in : estimate_prompt(call);
    call->tokens_out = reply->tokens_out > 0 ? reply->tokens_out : model_estimate_tokens(reply->text->str);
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

void
model_call_all(ModelClient *client, ModelCall *const *calls, gsize count, Deadline deadline)
{
    if (count == 0)
        return;
    g_autofree ModelRequest *requests = g_new(ModelRequest, count);
    for (gsize i = 0; i < count; i++) {
        requests[i] = (ModelRequest){ .model = calls[i]->model,
                                      .task = TASK_CHAT,
                                      .run_id = calls[i]->run_id,
                                      .step = calls[i]->step,
                                      .traceparent = calls[i]->traceparent,
                                      .write = write_chat,
                                      .subject = calls[i],
                                      .read = protocol_for(calls[i]->model)->read };
    }
    requests_run(client, requests, count, deadline);

    for (gsize i = 0; i < count; i++) {
        ModelCall *call = calls[i];
        model_call_clear(call);
        call->attempts = requests[i].attempts;
        call->ms = requests[i].ms;
        call->error = g_steal_pointer(&requests[i].error);
        if (call->error == NULL)
            call->text = read_reply(call, requests[i].reply, &call->error);
        else if (was_abandoned(call))
            call->tokens_in = estimate_prompt(call);
        model_name_in_error(call->model, &call->error);
        request_clear(&requests[i]);
    }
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
    call->tokens_in = call->tokens_out = 0;
}
