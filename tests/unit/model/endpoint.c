/* These only work out addresses and bodies; nothing is sent. */
#include "model/endpoint.h"

#include "base/array.h"
#include "fixture.h"
#include "unit.h"

static const struct {
    Provider provider;
    const char *url;
    const char *api_version;
    const char *expected;
} addresses[] = {
    { PROVIDER_OPENAI, NULL, NULL, "https://api.openai.com/v1/chat/completions" },
    { PROVIDER_OPENAI, "https://h.test/v1beta/openai/", NULL,
      "https://h.test/v1beta/openai/chat/completions" },
    { PROVIDER_OPENAI, "HTTP://u:p%40@[::1]:81/v1/chat/completions?a=%20", NULL,
      "http://u:p%40@[::1]:81/v1/chat/completions?a=%20" },
    { PROVIDER_AZURE, "https://h.test", NULL, "https://h.test/openai/v1/chat/completions" },
    { PROVIDER_AZURE, "https://h.test/openai/v1/", NULL, "https://h.test/openai/v1/chat/completions" },
    { PROVIDER_AZURE, "https://h.test/openai", "7",
      "https://h.test/openai/deployments/tiny/chat/completions?api-version=7" },
    { PROVIDER_AZURE, "https://h.test/openai/deployments/d", NULL,
      "https://h.test/openai/deployments/d/chat/completions?api-version=2024-10-21" },
    { PROVIDER_AZURE, "https://h.test/openai/deployments/d/chat/completions?api-version=8", "7",
      "https://h.test/openai/deployments/d/chat/completions?api-version=8" },
    { PROVIDER_ANTHROPIC, NULL, NULL, "https://api.anthropic.com/v1/messages" },
    { PROVIDER_ANTHROPIC, "https://h.test/a/v1/", NULL, "https://h.test/a/v1/messages" },
    { PROVIDER_OLLAMA, NULL, NULL, "http://127.0.0.1:11434/api/chat" },
    { PROVIDER_OLLAMA, "http://h.test:11434/v1", NULL, "http://h.test:11434/api/chat" },
};

START_TEST(a_url_is_completed)
{
    ModelSettings model = fixture_model(addresses[_i].provider, addresses[_i].url);
    model.api_version = (char *)addresses[_i].api_version;
    fixture_give_key(&model, "key");
    g_auto(Endpoint) endpoint;
    ck_assert(endpoint_init(&endpoint, &model, TASK_CHAT, NULL));
    ck_assert_str_eq(endpoint.url, addresses[_i].expected);
}
END_TEST

static const struct {
    Provider provider;
    const char *url;
    const char *own_key;
    const char *header; /* that carries a key, if any */
} keys[] = {
    { PROVIDER_OPENAI, NULL, NULL, "Authorization: Bearer usual-key" },
    { PROVIDER_OPENAI, "https://API.openai.com:443/v1/", NULL, "Authorization: Bearer usual-key" },
    { PROVIDER_OPENAI, NULL, " own-key\r\n", "Authorization: Bearer own-key" },
    { PROVIDER_OPENAI, "http://api.openai.com/v1" },
    { PROVIDER_OPENAI, "https://api.openai.com.h.test/v1" },
    { PROVIDER_OPENAI, "https://api.openai.com@h.test/v1" },
    { PROVIDER_ANTHROPIC, NULL, NULL, "x-api-key: usual-key" },
    { PROVIDER_ANTHROPIC, "https://h.test" },
    { PROVIDER_AZURE, "https://h.test", "own-key", "api-key: own-key" },
    { PROVIDER_AZURE, "https://h.test", "eyJ.own.jwt-key", "Authorization: Bearer eyJ.own.jwt-key" },
};

START_TEST(the_usual_key_goes_only_to_its_provider)
{
    g_setenv("OPENAI_API_KEY", "usual-key", TRUE);
    g_setenv("ANTHROPIC_API_KEY", "usual-key", TRUE);
    ModelSettings model = fixture_model(keys[_i].provider, keys[_i].url);
    if (keys[_i].own_key != NULL)
        fixture_give_key(&model, keys[_i].own_key);
    g_auto(Endpoint) endpoint;
    ck_assert(endpoint_init(&endpoint, &model, TASK_CHAT, NULL));
    const char *found = NULL;
    FOR_EACH (const char, header, endpoint.headers)
        found = g_str_has_suffix(header, "-key") ? header : found;
    ck_assert_pstr_eq(found, keys[_i].header);
}
END_TEST

static const struct {
    const char *url;
    const char *key;
    const char *mend;
} faults[] = {
    { "localhost:8080/hidden", NULL, "http://HOST:PORT" },
    { "ftp://u:hidden@h.test", NULL, "http://HOST:PORT" },
    { NULL, NULL, "OPENAI_API_KEY" },
    { "http://h.test", "", "api_key_env" },
    { "http://h.test", "hidden\nX: y", "one line" },
};

START_TEST(a_faulty_setting_is_named_and_not_shown)
{
    g_unsetenv("OPENAI_API_KEY");
    ModelSettings model = fixture_model(PROVIDER_OPENAI, faults[_i].url);
    if (faults[_i].key != NULL)
        fixture_give_key(&model, faults[_i].key);
    g_auto(Endpoint) endpoint;
    g_autoptr(GError) error = NULL;
    ck_assert(!endpoint_init(&endpoint, &model, TASK_CHAT, &error));
    assert_contains(error->message, faults[_i].mend);
    ck_assert_ptr_null(strstr(error->message, "hidden"));
}
END_TEST

START_TEST(a_quote_gives_no_secret_away)
{
    ModelSettings model = fixture_model(PROVIDER_OPENAI, "http://me:p%40ss@h.test/v1?token=t0ken");
    fixture_give_key(&model, "sk-0123456789abcdef");
    g_auto(Endpoint) endpoint;
    ck_assert(endpoint_init(&endpoint, &model, TASK_CHAT, NULL));
    g_autofree char *quote = endpoint_quote(
        &endpoint, "a sk-0123456789abcdef b sk-012345… c p@ss p%40ss\n bWU6cEBzcw== t0ken \xff");
    ck_assert_str_eq(quote, "a ******************* b *********… c **** ****** ************ ***** �");
}
END_TEST

START_TEST(openai_itself_gets_the_newer_limit_and_a_cache_key)
{
    ModelSettings model = fixture_model(PROVIDER_OPENAI, NULL);
    Prompt prompt = { &model, "rules", "question", .max_tokens = 9, .at_provider = _i };
    g_autoptr(json_object) body = json_object_new_object();
    protocol_openai.write(&prompt, body);
    ck_assert_int_eq(json_get_int(body, "max_completion_tokens"), _i ? 9 : 0);
    ck_assert_int_eq(json_get_int(body, "max_tokens"), _i ? 0 : 9);
    ck_assert_int_eq(json_get(body, "prompt_cache_key") != NULL, _i);
}
END_TEST

static const struct {
    const char *url;
    Provider provider;
    gboolean is_hosted;
} hosts[] = {
    { NULL, PROVIDER_OPENAI, TRUE },
    { NULL, PROVIDER_ANTHROPIC, TRUE },
    { NULL, PROVIDER_OLLAMA, FALSE },
    { "https://api.openai.com/v1/", PROVIDER_OPENAI, TRUE },
    { "https://generativelanguage.googleapis.com/v1beta/openai/", PROVIDER_OPENAI, TRUE },
    { "https://h.test", PROVIDER_AZURE, TRUE },
    { "https://h.test", PROVIDER_OPENAI, FALSE },
    { "no url", PROVIDER_ANTHROPIC, FALSE },
};

START_TEST(a_hosted_model_is_told_by_its_address)
{
    ModelSettings model = fixture_model(hosts[_i].provider, hosts[_i].url);
    ck_assert_int_eq(endpoint_is_hosted(&model), hosts[_i].is_hosted);
}
END_TEST

UNIT_CASE(endpoint)
{
    unit_add_table(tests, a_hosted_model_is_told_by_its_address, hosts);
    unit_add_table(tests, a_url_is_completed, addresses);
    unit_add_table(tests, the_usual_key_goes_only_to_its_provider, keys);
    unit_add_table(tests, a_faulty_setting_is_named_and_not_shown, faults);
    tcase_add_test(tests, a_quote_gives_no_secret_away);
    tcase_add_loop_test(tests, openai_itself_gets_the_newer_limit_and_a_cache_key, 0, 2);
}
