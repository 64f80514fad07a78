#include "model/sizes.h"

#include "model/client.h"
#include "model/endpoint.h"
#include "model/offers.h"
#include "shm/counters.h"

#define HOSTED_CONTEXT 128000
#define LOCAL_CONTEXT 8192
#define LEAST_CONTEXT 512
#define CONTEXT_PER_REPLY 8
#define LEAST_REPLY 1024
#define MOST_REPLY 16000
#define RAISE_FACTOR 4
#define LEAST_RAISED_REPLY 8192
#define MOST_RAISED_REPLY 32000
#define ASKING_SECONDS 2
/* A server may be started again with another context, or may have been down. */
#define SECONDS_BETWEEN_ASKS 300

ModelSizes
model_sizes(const ModelClient *client, const ModelSettings *model)
{
    ModelRecord record = model_record(client, model);
    ModelSizes sizes = { model->context_tokens, SIZE_SET, .most_reply = (guint)*record.most_reply };
    if (sizes.context == 0) {
        guint told = (guint)*record.context;
        sizes.origin = told > 0 ? SIZE_TOLD : SIZE_ASSUMED;
        sizes.context = told > 0 ? told : endpoint_is_hosted(model) ? HOSTED_CONTEXT : LOCAL_CONTEXT;
    }
    sizes.reply = model->reply_tokens > 0 ? model->reply_tokens
                                          : CLAMP(sizes.context / CONTEXT_PER_REPLY, LEAST_REPLY, MOST_REPLY);
    sizes.reply = MIN(sizes.reply, sizes.context / 2);
    if (sizes.most_reply > 0)
        sizes.reply = MIN(sizes.reply, sizes.most_reply);
    return sizes;
}

/* The lists of OpenAI, Azure and Gemini have no sizes, and Ollama's context is Rowsay's to choose. */
static gboolean
may_tell(const ModelSettings *model)
{
    return model->provider == PROVIDER_ANTHROPIC ||
           (model->provider == PROVIDER_OPENAI && !endpoint_is_hosted(model));
}

ModelSizes
model_sizes_ask(ModelClient *client, const ModelSettings *model, Deadline deadline)
{
    if (model->context_tokens > 0 || !may_tell(model))
        return model_sizes(client, model);
    g_autofree char *name = model_record_name(client, model, "asked");
    if (shm_at_most_every(client->shm, name, SECONDS_BETWEEN_ASKS)) {
        g_autoptr(GPtrArray) offers =
            offers_fetch(client, model, deadline_within(deadline, ASKING_SECONDS), NULL);
        const ModelOffer *offer = offers != NULL ? offers_find(offers, model->name) : NULL;
        if (offer != NULL)
            model_sizes_learn(client, model, offer->context, offer->most_reply);
    }
    return model_sizes(client, model);
}

void
model_sizes_learn(const ModelClient *client, const ModelSettings *model, guint context, guint most_reply)
{
    ModelRecord record = model_record(client, model);
    if (context >= LEAST_CONTEXT)
        *record.context = context;
    if (most_reply > 0)
        *record.most_reply = most_reply;
}

guint
model_raised_limit(ModelSizes sizes, const ModelCall *call)
{
    if (call->model->reply_tokens > 0)
        return sizes.reply;
    guint limit = CLAMP(RAISE_FACTOR * sizes.reply, LEAST_RAISED_REPLY, MOST_RAISED_REPLY);
    if (sizes.most_reply > 0)
        limit = MIN(limit, sizes.most_reply);
    guint prompt = model_estimate_prompt(call);
    if (sizes.origin != SIZE_ASSUMED)
        limit = MIN(limit, sizes.context - MIN(prompt, sizes.context));
    return MAX(limit, sizes.reply);
}
