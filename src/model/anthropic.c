/* Anthropic's Messages API. */
#include "model/endpoint.h"
#include "model/reply.h"

#define DEFAULT_API_VERSION "2023-06-01"
#define WHOLE_LIST "limit=1000"
#define HIGHEST_TEMPERATURE 1.0

static void
anthropic_address(Endpoint *endpoint, Task task)
{
    const char *version = endpoint->model->api_version;
    endpoint_trim_path(endpoint, "/messages");
    endpoint_trim_path(endpoint, "/v1");
    g_string_append(endpoint->path, task == TASK_CHAT   ? "/v1/messages"
                                    : task == TASK_LIST ? "/v1/models"
                                                        : "/props");
    if (task == TASK_LIST)
        g_string_append(endpoint->query, endpoint->query->len > 0 ? "&" WHOLE_LIST : WHOLE_LIST);
    endpoint_add_header(endpoint, "x-api-key", endpoint->key);
    endpoint_add_header(endpoint, "anthropic-version", version != NULL ? version : DEFAULT_API_VERSION);
}

static void
write_effort(Effort effort, json_object *body)
{
    if (effort == EFFORT_UNSET)
        return;
    json_set_string(json_add_object(body, "thinking"), "type",
                    effort == EFFORT_NONE ? "disabled" : "adaptive");
    if (effort != EFFORT_NONE)
        json_set_string(json_add_object(body, "output_config"), "effort",
                        effort_names[MAX(effort, EFFORT_LOW)]);
}

static void
anthropic_write(const Prompt *prompt, json_object *body)
{
    if (prompt->system != NULL) {
        json_object *block = json_push_object(json_add_array(body, "system"));
        json_set_string(block, "type", "text");
        json_set_string(block, "text", prompt->system);
        json_set_string(json_add_object(block, "cache_control"), "type", "ephemeral");
    }
    protocol_write_messages(body, NULL, prompt->user);
    json_set_int(body, "max_tokens", prompt->max_tokens);
    write_effort(prompt->model->reasoning_effort, body);
    if (prompt->temperature >= 0)
        json_set_rounded(body, "temperature", MIN(prompt->temperature, HIGHEST_TEMPERATURE));
}

static void
read_usage(Reply *reply, json_object *holder)
{
    json_object *usage = json_get(holder, "usage");
    reply_count(reply,
                (double)json_get_int(usage, "input_tokens") +
                    (double)json_get_int(usage, "cache_creation_input_tokens") +
                    (double)json_get_int(usage, "cache_read_input_tokens"),
                json_get_int(usage, "output_tokens"));
    reply_count_parts(reply, json_get_int(usage, "cache_read_input_tokens"),
                      json_get_int(json_get(usage, "output_tokens_details"), "thinking_tokens"));
}

static void
anthropic_read(Reply *reply, json_object *event)
{
    const char *type = json_get_string(event, "type");
    json_object *delta = json_get(event, "delta");
    reply->understood |= type != NULL;
    read_usage(reply, event);
    read_usage(reply, json_get(event, "message"));

    /* Blocks and deltas of thinking have no "text". */
    reply_append(reply, json_get(event, "content"));
    reply_append(reply, json_get(json_get(event, "content_block"), "text"));
    reply_append(reply, json_get(delta, "text"));
    reply_reason(reply, json_get_string(delta, "thinking"));
    reply_stop(reply, json_get_string(delta != NULL ? delta : event, "stop_reason"));
    if (g_strcmp0(type, "message_stop") == 0 || json_get(event, "content") != NULL)
        reply->whole = TRUE;
}

const Protocol protocol_anthropic = {
    .usual_url = "https://api.anthropic.com",
    .usual_key_variable = "ANTHROPIC_API_KEY",
    .address = anthropic_address,
    .write = anthropic_write,
    .read = anthropic_read,
};
