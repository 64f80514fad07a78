/* OpenAI's chat completions, which llama.cpp, vLLM, Gemini and most gateways speak too. */
#include "model/endpoint.h"
#include "model/reply.h"

const char *
openai_path(Task task)
{
    static const char *const paths[] = { [TASK_CHAT] = "/chat/completions",
                                         [TASK_EMBED] = "/embeddings",
                                         [TASK_LIST] = "/models",
                                         [TASK_PROPERTIES] = "/props" };
    return paths[task];
}

static void
openai_address(Endpoint *endpoint, Task task)
{
    endpoint_trim_path(endpoint, openai_path(TASK_CHAT));
    endpoint_trim_path(endpoint, openai_path(TASK_EMBED));
    if (task == TASK_PROPERTIES)
        endpoint_trim_path(endpoint, "/v1");
    g_string_append(endpoint->path, openai_path(task));
    endpoint_add_bearer(endpoint);
}

void
openai_write(const Prompt *prompt, json_object *body)
{
    protocol_write_messages(body, prompt->system, prompt->user);
    if (prompt->temperature >= 0)
        json_set_rounded(body, "temperature", prompt->temperature);
    if (prompt->model->reasoning_effort != EFFORT_UNSET)
        json_set_string(body, "reasoning_effort", effort_names[prompt->model->reasoning_effort]);

    /* Other servers may silently ignore the newer name, and then set no limit. */
    gboolean newer_name = prompt->at_provider || prompt->model->provider == PROVIDER_AZURE;
    if (prompt->quirks & QUIRK_OTHER_LIMIT_FIELD)
        newer_name = !newer_name;
    json_set_int(body, newer_name ? "max_completion_tokens" : "max_tokens", prompt->max_tokens);

    if (!(prompt->quirks & (QUIRK_NO_STREAM | QUIRK_NO_STREAM_OPTIONS)))
        json_set_bool(json_add_object(body, "stream_options"), "include_usage", TRUE);
    if (prompt->at_provider && prompt->system != NULL) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, prompt->system, -1);
        json_set_string(body, "prompt_cache_key", digest);
    }
}

static void
read_usage(Reply *reply, json_object *usage)
{
    double in = json_get_int(usage, "prompt_tokens");
    double out = json_get_int(usage, "completion_tokens");
    /* Some servers leave reasoning out of the reply's count, though it is in the total and is paid for. */
    double hidden = in > 0 ? MAX((double)json_get_int(usage, "total_tokens") - in - out, 0) : 0;
    double reasoning = json_get_int(json_get(usage, "completion_tokens_details"), "reasoning_tokens");
    reply_count(reply, in, out + hidden);
    reply_count_parts(reply, json_get_int(json_get(usage, "prompt_tokens_details"), "cached_tokens"),
                      MAX(reasoning, hidden));
}

void
openai_read(Reply *reply, json_object *event)
{
    read_usage(reply, json_get(event, "usage"));

    reply->understood |= json_get(event, "choices") != NULL;
    json_object *choice = json_at(json_get(event, "choices"), 0);
    json_object *delta = json_get(choice, "delta");
    json_object *message = delta != NULL ? delta : json_get(choice, "message");
    reply_append(reply, json_get(message, "content"));
    const char *reasoning = json_get_string(message, "reasoning_content");
    reply_reason(reply, reasoning != NULL ? reasoning : json_get_string(message, "reasoning"));
    const char *refusal = json_get_string(message, "refusal");
    if (refusal != NULL && *refusal != '\0')
        reply_stop(reply, "refusal");
    reply_stop(reply, json_get_string(choice, "finish_reason"));
    if (delta == NULL && message != NULL && reply->events == 1)
        reply->whole = TRUE;
}

const Protocol protocol_openai = {
    .usual_url = "https://api.openai.com/v1",
    .usual_key_variable = "OPENAI_API_KEY",
    .embeds = TRUE,
    .address = openai_address,
    .write = openai_write,
    .read = openai_read,
};
