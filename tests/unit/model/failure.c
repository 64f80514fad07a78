#include "model/failure.h"

#include "fixture.h"
#include "unit.h"

enum { FINAL = 0, TRANSIENT = 1, UNHEALTHY = 2, BOTH = 3 };

static const struct {
    const char *body;
    int status;
    ErrorCode code;
    const char *said;
    int nature;
    guint quirks;
} failures[] = {
    { "{`error`:{`message`:`Wrong key sk-ab***yz`}}", 401, ERROR_MODEL, "(HTTP 401); check", FINAL },
    { "", 402, ERROR_MODEL, "payment", FINAL },
    { "{`error`:`no model 'tiny'`}", 404, ERROR_MODEL, "no model 'tiny'); check name", FINAL },
    { "", 308, ERROR_MODEL, "final address", FINAL },
    { "null", 408, ERROR_MODEL, "try again", TRANSIENT },
    { "[]", 409, ERROR_MODEL, "try again", TRANSIENT },
    { "[{`error`:{`code`:429,`message`:`Slow down`}}]", 429, ERROR_MODEL, "Slow down", BOTH },
    { "plain\nwords", 500, ERROR_MODEL, "plain words", BOTH },
    { "{`error`:{`code`:501,`message`:`No embeddings`}}", 501, ERROR_MODEL, "does not support", UNHEALTHY },
    { "<html>Bad gateway</html>", 502, ERROR_MODEL, "(HTTP 502)", BOTH },
    { "{`type`:`error`,`error`:{`type`:`overloaded_error`,`message`:`Busy`}}", 529, ERROR_MODEL, "Busy",
      BOTH },
    { "{`error`:{`type`:`overloaded_error`}}", 200, ERROR_MODEL, "overloaded", BOTH },
    { "{`error`:{`type`:`invalid_request_error`}}", 200, ERROR_MODEL, "rejected", FINAL },
    { "{`error`:{`code`:429}}", 200, ERROR_MODEL, "rate limit", BOTH },
    { "{`error`:{`type`:`insufficient_quota`,`message`:``}}", 429, ERROR_MODEL, "quota is spent", UNHEALTHY },
    { "{`error`:{`type`:null,`code`:`project_spend_limit_exceeded`,`message`:``}}", 429, ERROR_MODEL,
      "quota is spent", UNHEALTHY },
    { "{`error`:{`message`:``,`details`:{`error_code`:`enforced_spend_limit_reached`}}}", 429, ERROR_MODEL,
      "quota is spent", UNHEALTHY },
    { "{`error`:{`message`:`Request too large for tiny`}}", 429, ERROR_MODEL_CONTEXT, "context_tokens",
      FINAL },
    { "<html>", 413, ERROR_MODEL_CONTEXT, "context_tokens", FINAL },
    { "{`error`:{`type`:`exceed_context_size_error`,`message`:``}}", 400, ERROR_MODEL_CONTEXT, "larger",
      FINAL },
    { "{`error`:{`code`:`context_length_exceeded`,`message`:``}}", 400, ERROR_MODEL_CONTEXT, "larger",
      FINAL },
    { "{`object`:`error`,`message`:`max_tokens is over the maximum context length`}", 400,
      ERROR_MODEL_CONTEXT, "larger", FINAL },
    { "{`error`:{`message`:`prompt is too long: 9 > 8`}}", 400, ERROR_MODEL_CONTEXT, "9 > 8", FINAL },
    { "{`error`:`the input length exceeds the context length`}", 500, ERROR_MODEL_CONTEXT, "larger", FINAL },
    { "{`error`:{`code`:`content_filter`,`message`:``}}", 400, ERROR_MODEL_REPLY, "filter", FINAL },
    { "{`error`:{`param`:`temperature`,`message`:`No`}}", 400, ERROR_MODEL, "No", FINAL,
      QUIRK_NO_TEMPERATURE },
    { "{`error`:{`message`:`'max_tokens' is not supported`}}", 400, ERROR_MODEL, "max_tokens", FINAL,
      QUIRK_OTHER_LIMIT_FIELD },
    { "{`error`:{`message`:`max_tokens is too large: 9. This model supports at most 8`}}", 400, ERROR_MODEL,
      "at most 8", FINAL },
    { "{`detail`:[{`loc`:[`body`,`stream_options`]}]}", 422, ERROR_MODEL, "loc", FINAL,
      QUIRK_NO_STREAM_OPTIONS },
    { "{`error`:{`param`:`stream`,`message`:`Verify first`}}", 400, ERROR_MODEL, "Verify", FINAL,
      QUIRK_NO_STREAM },
};

START_TEST(an_error_is_understood)
{
    ModelSettings model = fixture_model(PROVIDER_OPENAI, "http://h.test");
    g_auto(Endpoint) endpoint;
    ck_assert(endpoint_init(&endpoint, &model, TASK_CHAT, NULL));
    g_autofree char *body = fixture_json(failures[_i].body);
    Failure failure = failure_read(&endpoint, failures[_i].status, body);
    g_autoptr(GError) error = failure.error;
    assert_contains(error->message, failures[_i].said);
    ck_assert_int_eq(error->code, failures[_i].code);
    ck_assert_int_eq(failure.transient * TRANSIENT + failure.unhealthy * UNHEALTHY, failures[_i].nature);
    ck_assert_uint_eq(failure.quirks, failures[_i].quirks);
}
END_TEST

static const struct {
    const char *message;
    guint context, most_reply;
} sizes[] = {
    { "This model's maximum context length is 8192 tokens. However, you requested 9000", 8192 },
    { "prompt is too long: 210000 tokens > 200000 maximum", 200000 },
    { "request (5000 tokens) exceeds the available context size (4096 tokens)", 4096 },
    { "max_completion_tokens is too large: 9000. This model supports at most 4096 completion tokens", 0,
      4096 },
    { "max_tokens: 16000 > 8192, which is the maximum allowed number of output tokens", 0, 8192 },
    { "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]", 0, 8192 },
    { "`max_tokens` must be less than or equal to `8192`", 0, 8192 },
    { "Request too large: Limit 30000, Requested 40000" },
};

START_TEST(an_error_may_name_a_size)
{
    ModelSettings model = fixture_model(PROVIDER_OPENAI, "http://h.test");
    g_auto(Endpoint) endpoint;
    ck_assert(endpoint_init(&endpoint, &model, TASK_CHAT, NULL));
    Failure failure = failure_read(&endpoint, 400, sizes[_i].message);
    g_error_free(failure.error);
    ck_assert_uint_eq(failure.context, sizes[_i].context);
    ck_assert_uint_eq(failure.most_reply, sizes[_i].most_reply);
}
END_TEST

UNIT_CASE(failure)
{
    unit_add_table(tests, an_error_may_name_a_size, sizes);
    unit_add_table(tests, an_error_is_understood, failures);
}
