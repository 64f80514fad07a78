#include "fixture.h"

ModelSettings
fixture_model(Provider provider, const char *url)
{
    return (ModelSettings){ .head.name = "m",
                            .provider = provider,
                            .url = (char *)url,
                            .name = "tiny",
                            .context_tokens = 8192,
                            .reply_tokens = 100,
                            .reasoning_effort = EFFORT_UNSET,
                            .send_temperature = TRUE,
                            .timeout = 100,
                            .retries = 2 };
}

void
fixture_give_key(ModelSettings *model, const char *key)
{
    model->api_key_env = "TEST_KEY";
    g_setenv(model->api_key_env, key, TRUE);
}

char *
fixture_json(const char *text)
{
    return g_strdelimit(g_strdup(text), "`", '"');
}
