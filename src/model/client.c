#include "model/client.h"

#include "model/connections.h"
#include "shm/cache.h"
#include "shm/counters.h"

#define BREAKER_FAILURES 5
#define BREAKER_PAUSE_SECONDS 5

ModelClient *
model_client_new(Shm *shm)
{
    ModelClient *client = g_new(ModelClient, 1);
    *client = (ModelClient){ shm, http_client_new() };
    return client;
}

void
model_client_free(ModelClient *client)
{
    if (client == NULL)
        return;
    http_client_free(client->http);
    g_free(client);
}

HttpClient *
model_client_connections(const ModelClient *client)
{
    return client->http;
}

char *
model_record_name(const ModelClient *client, const ModelSettings *model, const char *part)
{
    /* Hashed, as counters' names can be listed and a URL may hold a password. */
    const char *identity[] = { provider_names[model->provider], model->url, model->name, model->api_version };
    CacheKey key = cache_key(client->shm, identity, G_N_ELEMENTS(identity));
    g_autofree char *digest = g_base64_encode(key.bytes, sizeof key.bytes);
    return g_strconcat(part, " ", model->head.name, " ", digest, NULL);
}

ModelRecord
model_record(const ModelClient *client, const ModelSettings *model)
{
    g_autofree char *name = model_record_name(client, model, "model");
    g_autofree char *context = g_strconcat("context of ", name, NULL);
    g_autofree char *reply = g_strconcat("reply of ", name, NULL);
    return (ModelRecord){ breaker_find(client->shm, name, BREAKER_FAILURES, BREAKER_PAUSE_SECONDS),
                          shm_counter(client->shm, name), shm_counter(client->shm, context),
                          shm_counter(client->shm, reply) };
}

BreakerState
model_breaker_state(const ModelClient *client, const ModelSettings *model)
{
    ModelRecord record = model_record(client, model);
    return breaker_state(&record.breaker);
}
