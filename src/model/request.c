#include "model/request.h"

#include "model/failure.h"

#define MAX_RESPONSE_BYTES ((gsize)32 << 20)
#define FIRST_BACKOFF_SECONDS 0.5
#define LONGEST_BACKOFF_SECONDS 8
#define LONGEST_RETRY_AFTER_SECONDS 120
/* After the last event, how long to wait for the body to end, so that the connection can be used again. */
#define LINGER_SECONDS 0.1

static void
receive(HttpExchange *exchange, const char *bytes, gsize length)
{
    Reply *reply = ((ModelRequest *)exchange->data)->reply;
    reply_feed(reply, bytes, length);
    if (reply->whole || reply->error != NULL)
        exchange->ends_at = deadline_within((Deadline){ .at = exchange->ends_at }, LINGER_SECONDS).at;
}

static void
send_attempt(ModelRequest *request, HttpBatch *batch, double delay)
{
    g_autoptr(json_object) body = json_object_new_object();
    json_set_string(body, "model", request->model->name);
    request->write(request, body);
    g_free(request->body);
    request->body = g_strdup(json_text(body));
    g_clear_pointer(&request->reply, reply_free);
    request->reply = reply_new(request->read);
    request->attempts++;

    http_exchange_clear(&request->exchange);
    request->exchange = (HttpExchange){ .url = request->endpoint.url,
                                        .headers = request->endpoint.headers,
                                        .body = request->body,
                                        .max_bytes = MAX_RESPONSE_BYTES,
                                        .ends_at = request->own_deadline.at,
                                        .receive = receive,
                                        .data = request };
    http_batch_add(batch, &request->exchange, delay);
}

static gboolean
prepare(ModelRequest *request, const ModelClient *client, GError **error)
{
    request->started_at = g_get_monotonic_time();
    request->own_deadline = deadline_within(DEADLINE_NONE, request->model->timeout);
    if (!endpoint_init(&request->endpoint, request->model, request->task, error))
        return FALSE;
    endpoint_add_header(&request->endpoint, "X-Rowsay-Run", request->run_id);
    endpoint_add_header(&request->endpoint, "X-Rowsay-Step", request->step);
    endpoint_add_header(&request->endpoint, "traceparent", request->traceparent);

    request->record = model_record(client, request->model);
    request->quirks |= (guint)*request->record.quirks;
    request->sizes = model_sizes(client, request->model);
    const Breaker *breaker = &request->record.breaker;
    if (!breaker_admit(breaker))
        return fail_with(error, ERROR_MODEL,
                         "its last %u calls failed, so it is tried only every %g seconds until it recovers; "
                         "check its server",
                         breaker->threshold, breaker->pause);
    return TRUE;
}

static Failure
timeout_failure(const ModelRequest *request)
{
    /* If it was the question's time that ran out, that does not count against the model's breaker. */
    if (!deadline_passed(request->own_deadline))
        return (Failure){ g_error_new(ROWSAY_ERROR, ERROR_MODEL_TIMEOUT,
                                      "the question's time ran out before it replied; try again, or raise "
                                      "timeout under [pipeline]") };
    return (Failure){ g_error_new(ROWSAY_ERROR, ERROR_MODEL_TIMEOUT,
                                  "no whole reply came within %g seconds; try again, or raise its timeout",
                                  request->model->timeout),
                      .unhealthy = TRUE };
}

static Failure
server_failure(const ModelRequest *request, const char *cause, const char *remedy, gboolean transient)
{
    g_autofree char *origin = endpoint_origin(&request->endpoint);
    return (Failure){ g_error_new(ROWSAY_ERROR, ERROR_MODEL, "the call to %s failed: %s; %s", origin, cause,
                                  remedy),
                      .transient = transient, .unhealthy = transient };
}

/* A failure with no error means that the attempt succeeded. */
static Failure
judge_attempt(ModelRequest *request)
{
    const HttpExchange *exchange = &request->exchange;
    Reply *reply = request->reply;
    Failure failure = { 0 };
    if (exchange->outcome == HTTP_ANSWERED)
        reply_finish(reply);
    if (exchange->outcome == HTTP_CANCELLED) {
        fail_cancelled(&failure.error);
        return failure;
    }
    if (exchange->status >= 300)
        return failure_read(&request->endpoint, exchange->status, exchange->response->str);
    if (reply->error != NULL)
        return failure_read(&request->endpoint, exchange->status, json_text(reply->error));
    if (reply_arrived(reply))
        return failure;
    if (exchange->outcome == HTTP_TIMED_OUT && !reply->whole)
        return timeout_failure(request);
    if (exchange->outcome == HTTP_REJECTED)
        return server_failure(request, exchange->problem, "check url", FALSE);
    if (exchange->status == 0)
        return server_failure(request, exchange->problem, "check url, and that the server runs", TRUE);
    if (exchange->outcome == HTTP_ANSWERED && !reply->understood)
        return server_failure(request, "the response is not a model's reply", "check url and provider",
                              FALSE);
    return server_failure(request, "the reply broke off or was garbled", "try again", TRUE);
}

/* The seconds that the server asks to wait; negative if it does not say. */
static double
wait_asked_for(const HttpExchange *exchange)
{
    double ms = http_parse_retry_after(http_exchange_header(exchange, "retry-after-ms"));
    return ms >= 0 ? ms / 1000 : http_parse_retry_after(http_exchange_header(exchange, "retry-after"));
}

/* Keeps the sizes that an error names. TRUE if the request can now be sent with a lower limit. */
static gboolean
learn_sizes(const ModelClient *client, ModelRequest *request, const Failure *failure)
{
    /* A server may echo the request, and a question must not set a model's sizes. */
    if ((failure->context == 0 && failure->most_reply == 0) || failure_names_size(request->body))
        return FALSE;
    guint known = request->sizes.most_reply;
    model_sizes_learn(client, request->model, failure->context, failure->most_reply);
    request->sizes = model_sizes(client, request->model);
    return request->sizes.most_reply > 0 && known == 0;
}

/* Plans another attempt if one is worth making, and returns the seconds until it; or -1. */
static double
plan_retry(ModelRequest *request, const Failure *failure, Deadline deadline)
{
    if ((failure->quirks & ~request->quirks) != 0) {
        request->quirks |= failure->quirks;
        return 0;
    }

    const HttpExchange *exchange = &request->exchange;
    const char *advice = exchange->status >= 400 ? http_exchange_header(exchange, "x-should-retry") : NULL;
    gboolean worthwhile = advice != NULL ? strcmp(advice, "true") == 0 : failure->transient;
    if (!worthwhile || !error_is(failure->error, ERROR_MODEL) || request->retries >= request->model->retries)
        return -1;

    double delay = wait_asked_for(exchange);
    request->retries++;
    if (delay < 0)
        delay = backoff_seconds(request->retries, FIRST_BACKOFF_SECONDS, LONGEST_BACKOFF_SECONDS);
    double left = MIN(deadline_seconds_left(deadline), deadline_seconds_left(request->own_deadline));
    return delay < left && delay <= LONGEST_RETRY_AFTER_SECONDS ? delay : -1;
}

static void
conclude(ModelRequest *request, Failure failure)
{
    request->error = failure.error;
    request->ms = elapsed_ms(request->started_at);
    if (failure.unhealthy)
        breaker_fail(&request->record.breaker);
    else if (request->exchange.outcome == HTTP_ANSWERED || failure.error == NULL)
        breaker_succeed(&request->record.breaker);
    /* Remember the quirks only after a success, which shows that the server's error was understood. */
    if (failure.error != NULL)
        return;
    const Reply *reply = request->reply;
    if (reply->tokens_reasoning > 0 || reply_estimate_reasoning(reply) > 0)
        request->quirks |= QUIRK_REASONS;
    *request->record.quirks |= request->quirks & ~(reply->flaw == FLAW_CUT ? QUIRK_LONG_REPLIES : 0);
}

void
requests_run(ModelClient *client, ModelRequest *requests, gsize count, Deadline deadline)
{
    g_autoptr(HttpBatch) batch = http_batch_open(client->http, deadline);
    for (ModelRequest *request = requests; request < requests + count; request++) {
        if (prepare(request, client, &request->error))
            send_attempt(request, batch, 0);
    }

    for (HttpExchange *ended = NULL; (ended = http_batch_next(batch)) != NULL;) {
        ModelRequest *request = ended->data;
        Failure failure = judge_attempt(request);
        double delay = -1;
        if (failure.error != NULL)
            delay = learn_sizes(client, request, &failure) ? 0 : plan_retry(request, &failure, deadline);
        if (delay < 0) {
            conclude(request, failure);
        } else {
            g_error_free(failure.error);
            send_attempt(request, batch, delay);
        }
    }
}

void
request_clear(ModelRequest *request)
{
    g_clear_pointer(&request->reply, reply_free);
    g_clear_error(&request->error);
    http_exchange_clear(&request->exchange);
    endpoint_clear(&request->endpoint);
    g_free(request->body);
}

void
model_name_in_error(const ModelSettings *model, GError **error)
{
    if (error != NULL && !error_is(*error, ERROR_CANCELLED))
        g_prefix_error(error, "model \"%s\": ", model->head.name);
}
