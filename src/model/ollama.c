/* Ollama's own chat API. Its OpenAI-style one cannot set the context's size, and cuts long prompts. */
#include "model/endpoint.h"
#include "model/reply.h"

static void
ollama_address(Endpoint *endpoint, Task task)
{
    endpoint_trim_path(endpoint, "/api/chat");
    endpoint_trim_path(endpoint, "/api");
    endpoint_trim_path(endpoint, "/v1");
    g_string_append(endpoint->path, task == TASK_CHAT    ? "/api/chat"
                                    : task == TASK_EMBED ? "/v1/embeddings"
                                                         : "/api/tags");
    endpoint_add_bearer(endpoint);
}

static void
ollama_write(const Prompt *prompt, json_object *body)
{
    protocol_write_messages(body, prompt->system, prompt->user);
    json_set_bool(body, "truncate", FALSE);
    json_set_bool(body, "shift", FALSE);
    Effort effort = prompt->model->reasoning_effort;
    if (effort == EFFORT_NONE)
        json_set_bool(body, "think", FALSE);
    else if (effort != EFFORT_UNSET)
        json_set_string(body, "think", effort_names[CLAMP(effort, EFFORT_LOW, EFFORT_HIGH)]);

    json_object *options = json_add_object(body, "options");
    json_set_int(options, "num_ctx", prompt->context_tokens);
    json_set_int(options, "num_predict", prompt->max_tokens);
    if (prompt->temperature >= 0)
        json_set_rounded(options, "temperature", prompt->temperature);
}

static void
ollama_read(Reply *reply, json_object *event)
{
    reply->understood |= json_get(event, "done") != NULL;
    reply_append(reply, json_get(json_get(event, "message"), "content"));
    reply_reason(reply, json_get_string(json_get(event, "message"), "thinking"));
    reply_count(reply, json_get_int(event, "prompt_eval_count"), json_get_int(event, "eval_count"));
    reply_stop(reply, json_get_string(event, "done_reason"));
    if (json_get_bool(event, "done"))
        reply->whole = TRUE;
}

const Protocol protocol_ollama = {
    .usual_url = "http://127.0.0.1:11434",
    .embeds = TRUE,
    .address = ollama_address,
    .write = ollama_write,
    .read = ollama_read,
};
