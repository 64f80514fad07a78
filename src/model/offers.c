#include "model/offers.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "model/client.h"
#include "model/failure.h"

#define MAX_LIST_BYTES ((gsize)8 << 20)
#define MAX_JSON_DEPTH 32
#define LONGEST_NAME 120
#define DATE_LENGTH 10
/* Gemini lists its models with this, and takes their names without. */
#define GEMINI_PREFIX "models/"

/* Anthropic, vLLM, llama.cpp, OpenRouter, Groq and Mistral each have their own word. */
static const char *const context_keys[] = {
    "max_input_tokens", "max_model_len",      "n_ctx", "context_length",
    "context_window",   "max_context_length", NULL
};
static const char *const reply_keys[] = { "max_tokens", "max_completion_tokens", NULL };

static void
offer_free(gpointer data)
{
    ModelOffer *offer = data;
    g_free(offer->name);
    g_free(offer->made);
    g_free(offer->retirement);
    g_free(offer);
}

static guint
find_size(json_object *entry, const char *const *keys)
{
    json_object *holders[] = { entry, json_get(entry, "meta"), json_get(entry, "top_provider") };
    for (; *keys != NULL; keys++) {
        for (gsize i = 0; i < G_N_ELEMENTS(holders); i++) {
            if (json_get_int(holders[i], *keys) > 0)
                return (guint)MIN(json_get_int(holders[i], *keys), G_MAXINT);
        }
    }
    return 0;
}

static const char *
either(json_object *entry, const char *key, const char *other)
{
    return json_get_string(entry, json_get_string(entry, key) != NULL ? key : other);
}

static void
add_offer(GPtrArray *offers, json_object *entry)
{
    const char *name = either(entry, "id", "name");
    const char *lifecycle = json_get_string(entry, "lifecycle");
    if (name == NULL || !g_utf8_validate(name, -1, NULL) || g_strcmp0(lifecycle, "retired") == 0)
        return;
    const char *made = either(entry, "created_at", "modified_at");
    const char *end = either(entry, "retires_at", "shutdown_date");
    ModelOffer offer = {
        .name = text_shorten(name + (g_str_has_prefix(name, GEMINI_PREFIX) ? strlen(GEMINI_PREFIX) : 0),
                             LONGEST_NAME),
        .made = made != NULL ? g_strdup(made)
                             : g_strdup_printf("%012" G_GINT64_FORMAT, json_get_int(entry, "created")),
        .retirement = end != NULL                               ? g_strndup(end, DATE_LENGTH)
                      : g_strcmp0(lifecycle, "deprecated") == 0 ? g_strdup("")
                                                                : NULL,
        .context = find_size(entry, context_keys),
        .most_reply = find_size(entry, reply_keys),
        .answers_to_any_name = g_strcmp0(json_get_string(entry, "owned_by"), "llamacpp") == 0
    };
    g_ptr_array_add(offers, g_memdup2(&offer, sizeof offer));
}

static int
newest_first(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const ModelOffer *const *)b)->made, (*(const ModelOffer *const *)a)->made);
}

static json_object *
get(ModelClient *client, const ModelSettings *model, Task task, Deadline deadline, GError **error)
{
    g_auto(Endpoint) endpoint;
    if (!endpoint_init(&endpoint, model, task, error))
        return NULL;
    g_auto(HttpExchange) exchange = { .url = endpoint.url,
                                      .headers = endpoint.headers,
                                      .max_bytes = MAX_LIST_BYTES,
                                      .ends_at = deadline_within(deadline, model->timeout).at };
    g_autoptr(HttpBatch) batch = http_batch_open(client->http, deadline);
    http_batch_add(batch, &exchange, 0);
    http_batch_next(batch);
    if (exchange.outcome != HTTP_ANSWERED) {
        g_autofree char *origin = endpoint_origin(&endpoint);
        return fail_null(error, ERROR_MODEL, "the call to %s failed: %s", origin, exchange.problem);
    }
    if (exchange.status >= 300) {
        g_propagate_error(error, failure_read(&endpoint, exchange.status, exchange.response->str).error);
        return NULL;
    }
    json_object *document = json_parse(exchange.response->str, exchange.response->len, MAX_JSON_DEPTH, NULL);
    return document != NULL ? document : fail_null(error, ERROR_MODEL, "the response is not JSON; check url");
}

GPtrArray *
offers_fetch(ModelClient *client, const ModelSettings *model, Deadline deadline, GError **error)
{
    if (model->provider == PROVIDER_AZURE)
        return fail_null(error, ERROR_MODEL, "Azure lists deployments only in its portal");
    g_autoptr(json_object) document = get(client, model, TASK_LIST, deadline, error);
    if (document == NULL)
        return NULL;
    json_object *entries = json_get(document, json_get(document, "data") != NULL ? "data" : "models");
    GPtrArray *offers = g_ptr_array_new_with_free_func(offer_free);
    for (gsize i = 0; i < json_length(entries); i++)
        add_offer(offers, json_at(entries, i));
    g_ptr_array_sort(offers, newest_first);

    /* Older versions of llama.cpp list only the context that the model was trained with. */
    ModelOffer *only = offers->len == 1 ? offers->pdata[0] : NULL;
    if (only != NULL && only->answers_to_any_name && only->context == 0) {
        g_autoptr(json_object) properties = get(client, model, TASK_PROPERTIES, deadline, NULL);
        only->context = find_size(json_get(properties, "default_generation_settings"), context_keys);
    }
    return offers;
}

const ModelOffer *
offers_find(const GPtrArray *offers, const char *name)
{
    static Regex version = REGEX("\\A(?:-\\d{8}|:latest)\\z");
    const ModelOffer *found = NULL;
    FOR_EACH (const ModelOffer, offer, offers) {
        if (g_str_equal(offer->name, name) || (offers->len == 1 && offer->answers_to_any_name))
            return offer;
        if (found == NULL && g_str_has_prefix(offer->name, name) &&
            regex_matches(&version, offer->name + strlen(name)))
            found = offer;
    }
    return found;
}

char *
offers_list(const GPtrArray *offers, guint most)
{
    GString *text = g_string_new(offers->len == 0 ? "none" : NULL);
    for (guint i = 0; i < MIN(offers->len, most); i++) {
        const ModelOffer *offer = offers->pdata[i];
        g_string_append_printf(text, "%s%s%s", i > 0 ? ", " : "", offer->name,
                               offer->retirement != NULL ? " (to be retired)" : "");
    }
    if (offers->len > most)
        g_string_append_printf(text, " and %u more", offers->len - most);
    return g_string_free(text, FALSE);
}
