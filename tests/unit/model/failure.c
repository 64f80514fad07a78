#include "model/failure.h"

#include "fixture.h"
#include "unit.h"

enum { FINAL = 0, PASSING = 1, UNHEALTHY = 2, BOTH = 3 };

static const struct {
    int status;
    const char *body;
    ErrorCode code;
    int nature;
    const char *said;
    guint quirks;
} failures[] = {
    { 401, "{`error`:{`message`:`Wrong key sk-ab***yz`}}", ERROR_MODEL, FINAL, "(HTTP 401); check" },
    { 402, "", ERROR_MODEL, FINAL, "payment" },
    { 404, "{`error`:`no model 'tiny'`}", ERROR_MODEL, FINAL, "no model 'tiny'); check name" },
    { 308, "", ERROR_MODEL, FINAL, "final address" },
    { 408, "null", ERROR_MODEL, PASSING, "try again" },
    { 409, "[]", ERROR_MODEL, PASSING, "try again" },
    { 429, "[{`error`:{`code`:429,`message`:`Slow down`}}]", ERROR_MODEL, BOTH, "Slow down" },
    { 500, "plain\nwords", ERROR_MODEL, BOTH, "plain words" },
    { 501, "{`error`:{`code`:501,`message`:`No embeddings`}}", ERROR_MODEL, UNHEALTHY, "does not support" },
    { 502, "<html>Bad gateway</html>", ERROR_MODEL, BOTH, "(HTTP 502)" },
    { 529, "{`type`:`error`,`error`:{`type`:`overloaded_error`,`message`:`Busy`}}", ERROR_MODEL, BOTH,
      "Busy" },
    { 200, "{`error`:{`type`:`overloaded_error`}}", ERROR_MODEL, BOTH, "overloaded" },
    { 200, "{`error`:{`type`:`invalid_request_error`}}", ERROR_MODEL, FINAL, "rejected" },
    { 200, "{`error`:{`code`:429}}", ERROR_MODEL, BOTH, "rate limit" },
    { 429, "{`error`:{`type`:`insufficient_quota`,`message`:``}}", ERROR_MODEL, UNHEALTHY, "quota is spent" },
    { 429, "{`error`:{`type`:null,`code`:`project_spend_limit_exceeded`,`message`:``}}", ERROR_MODEL,
      UNHEALTHY, "quota is spent" },
    { 429, "{`error`:{`message`:``,`details`:{`error_code`:`enforced_spend_limit_reached`}}}", ERROR_MODEL,
      UNHEALTHY, "quota is spent" },
    { 429, "{`error`:{`message`:`Request too large for tiny`}}", ERROR_MODEL_CONTEXT, FINAL,
      "context_tokens" },
    { 413, "<html>", ERROR_MODEL_CONTEXT, FINAL, "context_tokens" },
    { 400, "{`error`:{`type`:`exceed_context_size_error`,`message`:``}}", ERROR_MODEL_CONTEXT, FINAL,
      "larger" },
    { 400, "{`error`:{`code`:`context_length_exceeded`,`message`:``}}", ERROR_MODEL_CONTEXT, FINAL,
      "larger" },
    { 400, "{`object`:`error`,`message`:`max_tokens is over the maximum context length`}",
      ERROR_MODEL_CONTEXT, FINAL, "larger" },
    { 400, "{`error`:{`message`:`prompt is too long: 9 > 8`}}", ERROR_MODEL_CONTEXT, FINAL, "9 > 8" },
    { 500, "{`error`:`the input length exceeds the context length`}", ERROR_MODEL_CONTEXT, FINAL, "larger" },
    { 400, "{`error`:{`code`:`content_filter`,`message`:``}}", ERROR_MODEL_REPLY, FINAL, "filter" },
    { 400, "{`error`:{`param`:`temperature`,`message`:`No`}}", ERROR_MODEL, FINAL, "No",
      QUIRK_NO_TEMPERATURE },
    { 400, "{`error`:{`message`:`'max_tokens' is not supported`}}", ERROR_MODEL, FINAL, "max_tokens",
      QUIRK_OTHER_LIMIT_FIELD },
    { 400, "{`error`:{`message`:`max_tokens is too large: 9. This model supports at most 8`}}", ERROR_MODEL,
      FINAL, "at most 8" },
    { 422, "{`detail`:[{`loc`:[`body`,`stream_options`]}]}", ERROR_MODEL, FINAL, "loc",
      QUIRK_NO_STREAM_OPTIONS },
    { 400, "{`error`:{`param`:`stream`,`message`:`Verify first`}}", ERROR_MODEL, FINAL, "Verify",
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
    ck_assert_int_eq(failure.passing * PASSING + failure.unhealthy * UNHEALTHY, failures[_i].nature);
    ck_assert_uint_eq(failure.quirks, failures[_i].quirks);
}
END_TEST

UNIT_CASE(failure)
{
    unit_add_table(tests, an_error_is_understood, failures);
}
