#include "model/failure.h"

#include "base/regex.h"

#define MAX_JSON_DEPTH 32
#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/*
 * Causes that the HTTP status does not tell. The `signs` are looked for in the message and in the error's
 * type and code.
 */
static const struct {
    const char *const *signs;
    ErrorCode code;
    const char *cause;
    const char *remedy;
} special_causes[] = {
    { WORDS("insufficient_quota", "credit_balance", "credit balance", "spend_limit", "billing_error",
            "billing_hard_limit", "api usage limits"),
      ERROR_MODEL, "the account's quota is spent", "add credit or raise the limit with the provider" },
    { WORDS("exceed_context_size", "context_length_exceeded", "maximum context length", "prompt is too long",
            "exceeds the context", "exceed context limit", "available context size",
            "longer than the context", "maximum model length", "exceeds the maximum number of tokens",
            "request too large", "request_too_large", "too large to process"),
      ERROR_MODEL_CONTEXT, "the prompt is larger than it takes",
      "lower context_tokens to what it does take" },
    { WORDS("content_filter"), ERROR_MODEL_REPLY, "the provider's content filter refused the prompt",
      "reword the question" },
};

/* The first range that holds the status wins. */
static const struct {
    int from, to;
    gboolean transient;
    const char *cause;
    const char *remedy;
} statuses[] = {
    { 300, 399, FALSE, "the server redirects elsewhere", "set url to the final address" },
    { 401, 401, FALSE, "the server wants a valid key",
      "check the one that api_key_env or api_key_file names" },
    { 402, 402, FALSE, "the account needs payment", "see its billing with the provider" },
    { 403, 403, FALSE, "the server denies access", "check that the key may use this model" },
    { 404, 405, FALSE, "the server has no such model or path", "check name, url and provider" },
    { 408, 409, TRUE, "the server could not take the request", "try again" },
    { 429, 429, TRUE, "the provider's rate limit was reached", "try again later, or have the limit raised" },
    { 501, 501, FALSE, "the server does not support this call", "check url and how the server was started" },
    { 500, 599, TRUE, "the server failed or is overloaded", "try again later" },
    { 0, G_MAXINT, FALSE, "the server rejected the request", "check the model's settings" },
};

static const char *const rejections[] = { "unsupported",   "not support", "unrecognized", "unknown",
                                          "not permitted", "not allowed", "deprecated",   "unexpected",
                                          "extra",         NULL };

static gboolean
has_any(const char *text, const char *const *words)
{
    while (*words != NULL && strcasestr(text, *words) == NULL)
        words++;
    return *words != NULL;
}

static json_object *
find_error(json_object *document)
{
    json_object *top = json_length(document) > 0 ? json_at(document, 0) : document;
    return json_get(top, "error") != NULL ? json_get(top, "error") : top;
}

static const char *
find_message(json_object *error, const char *body)
{
    if (error == NULL)
        return body[strspn(body, " \t\r\n")] == '<' ? "" : body;
    json_object *message = json_get(error, "message");
    if (message == NULL)
        message = json_get(error, "detail");
    return json_object_get_string(message != NULL ? message : error);
}

static char *
gather_signs(json_object *error, const char *message)
{
    const char *labels[] = { json_get_string(error, "type"), json_get_string(error, "code"),
                             json_get_string(error, "param"),
                             json_get_string(json_get(error, "details"), "error_code") };
    GString *signs = g_string_new(message);
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++)
        g_string_append_printf(signs, " <%s>", labels[i] != NULL ? labels[i] : "");
    return g_string_free(signs, FALSE);
}

static int
status_within_stream(json_object *error, const char *signs)
{
    gint64 code = json_get_int(error, "code");
    if (code >= 400 && code <= 599)
        return (int)code;
    if (has_any(signs, WORDS("<rate_limit")))
        return 429;
    return has_any(signs, WORDS("<invalid_", "<authentication", "<permission", "<not_found")) ? 400 : 500;
}

static guint
find_quirks(const char *signs)
{
    guint quirks = 0;
    if (has_any(signs, WORDS("temperature")))
        quirks |= QUIRK_NO_TEMPERATURE;
    if (has_any(signs, WORDS("max_tokens", "max_completion_tokens")) && has_any(signs, rejections))
        quirks |= QUIRK_OTHER_LIMIT_FIELD;
    if (has_any(signs, WORDS("stream_options", "include_usage")))
        quirks |= QUIRK_NO_STREAM_OPTIONS;
    if (has_any(signs, WORDS("<stream>")))
        quirks |= QUIRK_NO_STREAM;
    return quirks;
}

/* As OpenAI and vLLM, Anthropic, and llama.cpp word it. */
static Regex names_context = REGEX(
    "(?|maximum context length is (\\d+)|too long: \\d+ tokens > (\\d+)|context size \\((\\d+) tokens)");
/* As OpenAI, Anthropic, DeepSeek and Groq word it. */
static Regex names_most_reply =
    REGEX("max_(?:completion_)?tokens(?|.*supports at most (\\d+)|: \\d+ > (\\d+), which is the maximum| is "
          "\\[1, (\\d+)\\]|\\W+must be less than or equal to \\W?(\\d+))");

static guint
find_size(Regex *wording, const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autofree char *digits = regex_capture(wording, valid);
    return digits != NULL ? (guint)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT) : 0;
}

gboolean
failure_names_size(const char *text)
{
    return find_size(&names_context, text) > 0 || find_size(&names_most_reply, text) > 0;
}

static GError *
explain(const Endpoint *endpoint, ErrorCode code, const char *cause, const char *remedy, int status,
        const char *message)
{
    /* A 401's message is left out: it tells nothing more, and often quotes both ends of the key. */
    g_autofree char *quote = endpoint_quote(endpoint, status == 401 ? "" : message);
    return g_error_new(ROWSAY_ERROR, (int)code, "%s (HTTP %d%s%s); %s", cause, status,
                       *quote != '\0' ? ": " : "", quote, remedy);
}

Failure
failure_read(const Endpoint *endpoint, int status, const char *body)
{
    g_autoptr(json_object) document = json_parse(body, strlen(body), MAX_JSON_DEPTH, NULL);
    json_object *error = find_error(document);
    const char *message = find_message(error, body);
    g_autofree char *signs = gather_signs(error, status == 413 ? "request too large" : message);
    int meaning = status / 100 == 2 ? status_within_stream(error, signs) : status;
    gboolean unhealthy = meaning == 429 || meaning >= 500;

    for (gsize i = 0; i < G_N_ELEMENTS(special_causes); i++) {
        ErrorCode code = special_causes[i].code;
        if (has_any(signs, special_causes[i].signs))
            return (Failure){
                explain(endpoint, code, special_causes[i].cause, special_causes[i].remedy, status, message),
                .unhealthy = unhealthy && code == ERROR_MODEL, .context = find_size(&names_context, message)
            };
    }
    gsize row = 0;
    while (meaning < statuses[row].from || meaning > statuses[row].to)
        row++;
    return (Failure){
        explain(endpoint, ERROR_MODEL, statuses[row].cause, statuses[row].remedy, status, message),
        statuses[row].transient, unhealthy, meaning == 400 || meaning == 422 ? find_quirks(signs) : 0,
        .most_reply = find_size(&names_most_reply, message)
    };
}
