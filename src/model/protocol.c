#include "model/protocol.h"

const Protocol *
protocol_for(const ModelSettings *model)
{
    static const Protocol *const protocols[] = {
        [PROVIDER_OPENAI] = &protocol_openai,
        [PROVIDER_AZURE] = &protocol_azure,
        [PROVIDER_ANTHROPIC] = &protocol_anthropic,
        [PROVIDER_OLLAMA] = &protocol_ollama,
    };
    return protocols[model->provider];
}

static void
push_message(json_object *messages, const char *role, const char *content)
{
    json_object *message = json_push_object(messages);
    json_set_string(message, "role", role);
    json_set_string(message, "content", content);
}

void
protocol_write_messages(json_object *body, const char *system, const char *user)
{
    json_object *messages = json_add_array(body, "messages");
    if (system != NULL)
        push_message(messages, "system", system);
    push_message(messages, "user", user);
}
