/* The whole client, against a scripted server. */
#include "../net/server.h"
#include "../shm/fixture.h"
#include "fixture.h"
#include "unit.h"

#define HI OK "{`choices`:[{`message`:{`content`:`Hi`}}]}"
#define AT_ONCE(status) status " No\r\nRetry-After: 0\r\n\r\n"
#define PART "data: {`choices`:[{`delta`:{`content`:`Part`}}]}\n\n"
#define COUNTED(tokens) OK "{`choices`:[{`message`:{`content`:`Hi`}}],`usage`:{`prompt_tokens`:" tokens "}}"
#define SUCCESS (-1)

static Shm *shm;
static ModelClient *client;
static Server *server;
static ModelSettings model;

static void
serve(const char *const *script)
{
    g_auto(GStrv) responses = g_new0(char *, g_strv_length((GStrv)script) + 1);
    for (gsize i = 0; script[i] != NULL; i++)
        responses[i] = fixture_json(script[i]);
    server = server_start((const char *const *)responses);
    shm = fixture_shm(1);
    client = model_client_new(shm);
    model = fixture_model(PROVIDER_OPENAI, server->url);
}

static void
tear_down(void)
{
    model_client_free(client);
    shm_detach(shm);
}

/* Returns the error's code, or SUCCESS. */
static int
ask(const char *question, Deadline deadline)
{
    g_auto(ModelCall) call = { &model, "run", "generate", .system = "Rules", .user = question };
    if (model_call(client, &call, deadline)) {
        ck_assert_str_eq(call.text, "Hi");
        ck_assert(call.tokens_in > 0 && call.tokens_out > 0);
        return SUCCESS;
    }
    ck_assert_ptr_null(call.text);
    assert_contains(call.error->message, "model \"m\": ");
    return call.error->code;
}

static const struct {
    const char *script[4];
    int result;
    guint requests;
} attempts[] = {
    { { AT_ONCE("429"), AT_ONCE("503"), HI }, SUCCESS, 3 },
    { { AT_ONCE("500") }, ERROR_MODEL, 3 },
    { { AT_ONCE("401"), HI }, ERROR_MODEL, 1 },
    { { "429 No\r\nRetry-After: 101\r\n\r\n", HI }, ERROR_MODEL, 1 },
    { { "429 No\r\nRetry-After: 999\r\nretry-after-ms: 1\r\n\r\n", HI }, SUCCESS, 2 },
    { { "500 No\r\nx-should-retry: false\r\n\r\n", HI }, ERROR_MODEL, 1 },
    { { "400 No\r\nx-should-retry: true\r\nRetry-After: 0\r\n\r\n", HI }, SUCCESS, 2 },
    { { "200 OK\r\nRetry-After: 0\r\n\r\n" PART, HI }, SUCCESS, 2 },
    { { "200 OK\r\nRetry-After: 0\r\nContent-Length: 999\r\n\r\n" PART }, ERROR_MODEL, 3 },
    { { "200 OK\r\nRetry-After: 0\r\n\r\n" PART "data: {`error`:`crashed`}\n\n", HI }, SUCCESS, 2 },
    { { OK "<html>Welcome</html>" }, ERROR_MODEL, 1 },
    { { "400 No\r\n\r\ntemperature" }, ERROR_MODEL, 2 },
};

START_TEST(only_what_may_pass_is_tried_again)
{
    serve(attempts[_i].script);
    ck_assert_int_eq(ask("Why?", DEADLINE_NONE), attempts[_i].result);
    ck_assert_uint_eq(server->requests, attempts[_i].requests);
}
END_TEST

START_TEST(what_a_server_rejects_is_remembered)
{
    serve(SCRIPT("400 No\r\n\r\nmax_tokens is unsupported", "400 No\r\n\r\ntemperature is unsupported", HI));
    model.retries = 0;
    ck_assert(ask("Why?", DEADLINE_NONE) == SUCCESS && ask("How?", DEADLINE_NONE) == SUCCESS);
    ck_assert_uint_eq(server->requests, 4);
    assert_contains(server->received[0], "\"temperature\":0,\"max_tokens\":100");
    assert_contains(server->received[3], "}],\"max_completion_tokens\":100");
}
END_TEST

static const struct {
    const char *response;
    double model_timeout, question_timeout;
    BreakerState after;
} healths[] = {
    { "503 No\r\n\r\n", 100, 100, BREAKER_OPEN },
    { "", 100, 100, BREAKER_OPEN },
    { "hang", 0.01, 100, BREAKER_OPEN },
    { "hang", 100, 0.01, BREAKER_CLOSED },
    { "401 No\r\n\r\n", 100, 100, BREAKER_CLOSED },
};

START_TEST(only_ill_health_opens_the_breaker)
{
    serve(SCRIPT(healths[_i].response));
    model.retries = 0;
    model.timeout = healths[_i].model_timeout;
    int expected = strcmp(healths[_i].response, "hang") == 0 ? ERROR_MODEL_TIMEOUT : ERROR_MODEL;
    for (int i = 0; i < 5; i++) {
        ck_assert_int_eq(model_breaker_state(client, &model), BREAKER_CLOSED);
        ck_assert_int_eq(ask("Why?", deadline_within(DEADLINE_NONE, healths[_i].question_timeout)), expected);
    }
    ck_assert_int_eq(model_breaker_state(client, &model), healths[_i].after);
    model.name = "mended";
    ck_assert_int_eq(model_breaker_state(client, &model), BREAKER_CLOSED);
}
END_TEST

START_TEST(a_prompt_cut_in_silence_is_noticed)
{
    serve(SCRIPT(COUNTED("2050"), COUNTED("4096"), COUNTED("10"), COUNTED("2300")));
    g_autofree char *long_prompt = g_strnfill(16000, 'x');
    ck_assert_int_eq(ask(long_prompt, DEADLINE_NONE), ERROR_MODEL_CONTEXT);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(ask(long_prompt, DEADLINE_NONE), SUCCESS);
}
END_TEST

START_TEST(calls_side_by_side_end_each_in_its_own_way)
{
    serve(SCRIPT(HI));
    ModelSettings stuck = fixture_model(PROVIDER_OLLAMA, server_start(SCRIPT("hang"))->url);
    ModelSettings faulty = fixture_model(PROVIDER_OPENAI, "nonsense");
    stuck.timeout = 0.05;
    g_auto(ModelCall) first = { &stuck, .user = "?" };
    g_auto(ModelCall) second = { &faulty, .user = "?" };
    g_auto(ModelCall) third = { &model, .user = "?" };
    model_call_all(client, (ModelCall *[]){ &first, &second, &third }, 3, DEADLINE_NONE);
    ck_assert(error_is(first.error, ERROR_MODEL_TIMEOUT) && error_is(second.error, ERROR_MODEL));
    ck_assert_pstr_eq(third.text, "Hi");
}
END_TEST

static Embeddings *
embed(guint count, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    while (texts->len < count)
        g_ptr_array_add(texts, texts->len == 0 ? "" : "text");
    return model_embed(client, &model, "run", texts, DEADLINE_NONE, error);
}

START_TEST(embeddings_are_batched_placed_and_normalised)
{
    g_autoptr(GString) full = g_string_new(OK "{`data`:[{`embedding`:[1,0]}");
    for (int i = 1; i < 64; i++)
        g_string_append_printf(full, ",{`index`:%d,`embedding`:[1,0]}", i);
    g_string_append(full, "]}");
    serve(SCRIPT(full->str, OK "{`data`:[{`index`:1,`embedding`:[0,-2.5]},{`index`:0,`embedding`:[3,4]}]}"));

    g_autoptr(GError) error = NULL;
    g_autoptr(Embeddings) embeddings = embed(66, &error);
    assert_no_error(error);
    ck_assert(embeddings->count == 66 && embeddings->dimensions == 2);
    ck_assert_mem_eq(embeddings->values + 2 * 63, ((float[]){ 1, 0, 0.6F, 0.8F, 0, -1 }), 6 * sizeof(float));
    assert_contains(server->received[0], "POST /embeddings ");
    assert_contains(server->received[0], "\"input\":[\" \",\"text\",");
}
END_TEST

static const char *const bad_vectors[] = {
    OK "{`data`:[{`embedding`:[1]}]}",
    OK "{`data`:[{`embedding`:[1]},{`embedding`:[1,2]}]}",
    OK "{`data`:[{`embedding`:[1]},{`embedding`:[0]}]}",
    OK "{`data`:[{`embedding`:[1]},{`embedding`:[`1`]}]}",
    OK "{`data`:[{`embedding`:[1]},{`index`:0,`embedding`:[1]}]}",
    OK "{`data`:[{`embedding`:[1]},{`index`:-1,`embedding`:[1]}]}",
};

START_TEST(vectors_that_do_not_fit_are_refused)
{
    serve(SCRIPT(bad_vectors[_i]));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(embed(2, &error));
    ck_assert(error_is(error, ERROR_MODEL_REPLY));
}
END_TEST

UNIT_CASE(calls)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    unit_add_table(tests, only_what_may_pass_is_tried_again, attempts);
    tcase_add_test(tests, what_a_server_rejects_is_remembered);
    unit_add_table(tests, only_ill_health_opens_the_breaker, healths);
    tcase_add_test(tests, a_prompt_cut_in_silence_is_noticed);
    tcase_add_test(tests, calls_side_by_side_end_each_in_its_own_way);
    tcase_add_test(tests, embeddings_are_batched_placed_and_normalised);
    unit_add_table(tests, vectors_that_do_not_fit_are_refused, bad_vectors);
}
