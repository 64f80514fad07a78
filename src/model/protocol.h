/* What differs between providers. Each has a file that fills in one Protocol. */
#pragma once

#include "base/json.h"
#include "model/model.h"

typedef struct Endpoint Endpoint;
typedef struct Reply Reply;

typedef enum { TASK_CHAT, TASK_EMBED, TASK_LIST, TASK_PROPERTIES /* llama.cpp's own */ } Task;

/* What has been found out about a model: mostly parts of a request that its server rejects. */
typedef enum {
    QUIRK_NO_TEMPERATURE = 1 << 0,
    QUIRK_OTHER_LIMIT_FIELD = 1 << 1, /* max_tokens for max_completion_tokens, or the reverse */
    QUIRK_NO_STREAM_OPTIONS = 1 << 2,
    QUIRK_NO_STREAM = 1 << 3,
    QUIRK_REASONS = 1 << 4,
    QUIRK_LONG_REPLIES = 1 << 5, /* it needs the raised limit */
} Quirk;

/* A call, as it is to be put to one server. */
typedef struct {
    const ModelSettings *model;
    const char *system; /* NULL if there is none */
    const char *user;
    double temperature; /* negative to leave it out */
    guint max_tokens;
    guint context_tokens;
    guint quirks;
    gboolean at_provider; /* the server is the provider's own */
} Prompt;

typedef struct {
    const char *usual_url;
    const char *usual_key_variable; /* read only for the usual URL's host */
    gboolean embeds;

    /* Completes the endpoint's path and query, and adds the headers that carry its key. */
    void (*address)(Endpoint *endpoint, Task task);
    /* Adds to a chat's body, which names the model and asks for a stream already. */
    void (*write)(const Prompt *prompt, json_object *body);
    /* Takes one event of a stream, or the whole of a reply that was not streamed. */
    void (*read)(Reply *reply, json_object *event);
} Protocol;

extern const Protocol protocol_openai, protocol_azure, protocol_anthropic, protocol_ollama;

const Protocol *protocol_for(const ModelSettings *model);

/* Adds `messages`: the system's part if there is one, then the user's. */
void protocol_write_messages(json_object *body, const char *system, const char *user);

/* Azure speaks OpenAI's protocol at other addresses. */
const char *openai_path(Task task);
void openai_write(const Prompt *prompt, json_object *body);
void openai_read(Reply *reply, json_object *event);
