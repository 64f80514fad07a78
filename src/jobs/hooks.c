#include "jobs/hooks.h"

#include "base/array.h"
#include "base/text.h"
#include "jobs/results.h"
#include "net/http.h"
#include "shm/counters.h"
#include "store/shape.h"

static char *
read_secret(const HookSettings *hook, GError **error)
{
    char *secret = NULL;
    if (!settings_read_secret(hook->secret_env, hook->secret_file, &secret, error))
        g_prefix_error(error, "hook %s: ", hook->head.name);
    return secret;
}

gboolean
hooks_check(const Settings *settings, GError **error)
{
    FOR_EACH (const HookSettings, hook, settings->hooks) {
        g_autofree char *secret = read_secret(hook, error);
        if (secret == NULL)
            return FALSE;
    }
    return TRUE;
}

static gboolean
wants(const HookSettings *hook, HookEvent event)
{
    /* A hook that lists no events gets all of them, except the one that carries rows. */
    if (hook->events[0] == NULL)
        return event != HOOK_SCHEDULED_ANSWER;
    return text_choice(hook_event_names[event], (const char *const *)hook->events) >= 0;
}

/*
 * The body is stored as text, so that every attempt sends the same bytes, unless the owner's rights change.
 */
static gboolean
queue_delivery(Store *store, const HookSettings *hook, HookEvent event, json_object *data, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_autoptr(json_object) body = json_object_new_object();
    json_set_string(body, "id", id);
    json_set_string(body, "event", hook_event_names[event]);
    json_set(body, "created_at", shape_time(store_now()));
    json_set(body, "data", json_object_get(data));

    g_autoptr(json_object) input = json_object_new_object();
    json_set_string(input, "hook", hook->head.name);
    json_set_string(input, "body", json_text(body));
    g_autofree char *job = queue_add(store, &(NewJob){ HOOK_WORKFLOW, NULL, json_text(input) }, NULL, error);
    return job != NULL;
}

gboolean
hooks_announce(Services *services, HookEvent event, json_object *data, GError **error)
{
    FOR_EACH (const HookSettings, hook, services->settings->hooks) {
        if (wants(hook, event) && !queue_delivery(services->store, hook, event, data, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
announce_breaker(Services *services, const ModelSettings *model, GError **error)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_set_string(data, "model", model->head.name);
    json_set_string(data, "host", g_get_host_name());
    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    return transaction != NULL && hooks_announce(services, HOOK_BREAKER_OPENED, data, error) &&
           store_commit(transaction, error);
}

gboolean
hooks_watch_breakers(Services *services, GError **error)
{
    FOR_EACH (const ModelSettings, model, services->settings->models) {
        g_autofree char *counter = g_strconcat("breaker-announced.", model->head.name, NULL);
        _Atomic gint64 *announced = shm_counter(services->shm, counter);
        gboolean open = model_breaker_state(services->models, model) != BREAKER_CLOSED;
        if (open && !*announced && !announce_breaker(services, model, error))
            return FALSE;
        *announced = open;
    }
    return TRUE;
}

static const HookSettings *
find_hook(const Settings *settings, const char *name, GError **error)
{
    FOR_EACH (const HookSettings, hook, settings->hooks) {
        if (g_ascii_strcasecmp(hook->head.name, name) == 0)
            return hook;
    }
    return fail_null(error, ERROR_NOT_FOUND, "the settings no longer have [hook %s]", name);
}

/* The time is signed with the body, so that a receiver can refuse a replay. */
static GPtrArray *
signed_headers(const char *secret, const char *body)
{
    g_autofree char *timestamp = g_strdup_printf("%" G_GINT64_FORMAT, store_now() / 1000);
    g_autofree char *message = g_strconcat(timestamp, ".", body, NULL);
    g_autofree char *signature =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)secret, strlen(secret), message, -1);
    GPtrArray *headers = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(headers, g_strdup("Content-Type: application/json"));
    g_ptr_array_add(headers, g_strconcat("X-Rowsay-Timestamp: ", timestamp, NULL));
    g_ptr_array_add(headers, g_strconcat("X-Rowsay-Signature: sha256=", signature, NULL));
    return headers;
}

static void
ignore_reply(HttpExchange *exchange G_GNUC_UNUSED, const char *bytes G_GNUC_UNUSED,
             gsize length G_GNUC_UNUSED)
{
}

int
hook_post(const char *url, const GPtrArray *headers, const char *body, Deadline deadline, GError **error)
{
    g_auto(HttpExchange) exchange = { .url = url,
                                      .headers = headers,
                                      .body = body,
                                      .max_bytes = G_MAXINT,
                                      .ends_at = deadline.at,
                                      .receive = ignore_reply };
    g_autoptr(HttpClient) client = http_client_new();
    g_autoptr(HttpBatch) batch = http_batch_open(client, deadline);
    http_batch_add(batch, &exchange, 0);
    http_batch_next(batch);

    if (exchange.outcome == HTTP_ANSWERED)
        return exchange.status;
    g_set_error_literal(error, ROWSAY_ERROR, ERROR_HOOK, exchange.problem);
    return -1;
}

/*
 * A delivery can wait for days, so a result in it is checked again against the hook's events and its owner's
 * rights.
 */
static char *
body_to_send(const Work *work, const HookSettings *hook, GError **error)
{
    const char *text = json_get_string(work->input, "body");
    g_autoptr(json_object) body = json_parse(text, strlen(text), JSON_OWN_DEPTH, error);
    json_object *data = json_get(body, "data");
    if (json_get(data, "result") == NULL)
        return body != NULL ? g_strdup(text) : NULL;
    if (!wants(hook, HOOK_SCHEDULED_ANSWER))
        return fail_null(error, ERROR_FORBIDDEN, "hook %s does not have %s among its events", hook->head.name,
                         hook_event_names[HOOK_SCHEDULED_ANSWER]);
    g_autoptr(Account) owner = work_find_owner(work->services->store, json_get_string(data, "owner"), error);
    if (owner == NULL)
        return NULL;
    g_autoptr(Rights) rights = rights_new(work->services, account_user(owner), work->deadline);
    if (!results_show(rights, json_get(data, "result")))
        return fail_null(error, ERROR_SOURCE, "the rights of the result's owner cannot be checked just now");
    return g_strdup(json_text(body));
}

char *
hook_deliver(const Work *work, GError **error)
{
    const HookSettings *hook =
        find_hook(work->services->settings, json_get_string(work->input, "hook"), error);
    g_autofree char *secret = hook != NULL ? read_secret(hook, error) : NULL;
    g_autofree char *body = secret != NULL ? body_to_send(work, hook, error) : NULL;
    if (body == NULL)
        return NULL;

    g_autoptr(GPtrArray) headers = signed_headers(secret, body);
    int status = hook_post(hook->url, headers, body, deadline_within(work->deadline, hook->timeout), error);
    if (status < 0) {
        g_prefix_error(error, "hook %s: ", hook->head.name);
        return NULL;
    }
    if (status / 100 != 2)
        return fail_null(error, ERROR_HOOK, "hook %s: the reply had the status %d", hook->head.name, status);
    return g_strdup("{}");
}
