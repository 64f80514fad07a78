#include "pipeline/schema/embed.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "search/vector_store.h"
#include "shm/cache.h"

#define STORE_FILE "embeddings.db"
#define QUESTION_SECONDS (30 * 86400)
/* Few enough for a slow model to make headway within one question's time. */
#define TEXTS_PER_SAVE 64
/* Small models refuse more than 512 tokens, and a character can be a token. */
#define MAX_TEXT_CHARS 500

static CacheKey
key_for(const Embedder *embedder, const char *purpose, const char *text)
{
    g_autofree char *model = model_identity(embedder->model);
    const char *parts[] = { purpose, model, text };
    return cache_key(embedder->shm, parts, G_N_ELEMENTS(parts));
}

static Embeddings *
call_model(const GPtrArray *texts, Content content, const Embedder *embedder, GError **error)
{
    g_autoptr(GPtrArray) cut = g_ptr_array_new_full(texts->len, g_free);
    FOR_EACH (const char, text, texts)
        g_ptr_array_add(cut, text_shorten(text, MAX_TEXT_CHARS));
    ModelCall call = { .model = embedder->model,
                       .run_id = embedder->run_id,
                       .step = "embed",
                       .traceparent = embedder->traceparent };
    Embeddings *embeddings =
        share_embed(embedder->share, content, embedder->client, &call, cut, embedder->deadline);
    embedder->account(embedder->context, &call);
    if (embeddings == NULL)
        g_propagate_error(error, call.error);
    return embeddings;
}

float *
embed_question(const char *question, const Embedder *embedder, gsize *dimensions, GError **error)
{
    CacheKey key = key_for(embedder, "question's vector", question);
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!cache_get(embedder->shm, key, bytes)) {
        g_autoptr(GPtrArray) texts = g_ptr_array_new();
        g_ptr_array_add(texts, (gpointer)question);
        g_autoptr(Embeddings) made = call_model(texts, CONTENT_WORDS, embedder, error);
        if (made == NULL)
            return NULL;
        g_string_append_len(bytes, (const char *)made->values, (gssize)(made->dimensions * sizeof(float)));
        cache_put(embedder->shm, key, bytes->str, bytes->len, QUESTION_SECONDS);
    }
    *dimensions = bytes->len / sizeof(float);
    return g_memdup2(bytes->str, bytes->len);
}

typedef struct {
    VectorStore *store;
    const Embedder *embedder;
    Content content;
    gsize dimensions;
    float *vectors;
} Filling;

/* Fills the vectors of the texts from `first` up to `end`. */
static gboolean
fill_some(const Filling *filling, const GPtrArray *texts, guint first, guint end, GError **error)
{
    gsize dimensions = filling->dimensions;
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    float *places[TEXTS_PER_SAVE];
    for (guint i = first; i < end; i++) {
        places[missing->len] = filling->vectors + i * dimensions;
        if (!vector_store_get(filling->store, g_ptr_array_index(texts, i), places[missing->len], dimensions))
            g_ptr_array_add(missing, g_ptr_array_index(texts, i));
    }
    if (missing->len == 0)
        return TRUE;

    g_autoptr(Embeddings) made = call_model(missing, filling->content, filling->embedder, error);
    if (made == NULL)
        return FALSE;
    if (made->dimensions != dimensions)
        return fail_with(error, ERROR_MODEL_REPLY, "the model's vectors changed from %zu to %zu numbers",
                         dimensions, made->dimensions);
    for (guint i = 0; i < missing->len; i++)
        memcpy(places[i], made->values + i * dimensions, dimensions * sizeof(float));
    return vector_store_put(filling->store, missing, made->values, dimensions, error);
}

static float *
fill_all(const GPtrArray *texts, Content content, gsize dimensions, const Embedder *embedder, GError **error)
{
    g_autofree char *path = g_build_filename(embedder->state_folder, STORE_FILE, NULL);
    g_autofree char *model = model_identity(embedder->model);
    g_autoptr(VectorStore) store = vector_store_open(path, model, error);
    if (store == NULL)
        return NULL;

    g_autofree float *vectors = g_new(float, texts->len *dimensions);
    Filling filling = { store, embedder, content, dimensions, vectors };
    for (guint first = 0; first < texts->len; first += TEXTS_PER_SAVE) {
        if (!fill_some(&filling, texts, first, MIN(first + TEXTS_PER_SAVE, texts->len), error))
            return NULL;
    }
    return g_steal_pointer(&vectors);
}

float *
embed_texts(const GPtrArray *texts, Content content, gsize dimensions, const Embedder *embedder,
            GError **error)
{
    /* A flight that lands nothing serves as a lock: each waiter leads in turn, and finds the file filled. */
    CacheKey key = key_for(embedder, "filling " STORE_FILE, NULL);
    g_autoptr(GString) unused = g_string_new(NULL);
    if (flight_join(embedder->shm, key, embedder->deadline, unused) != FLIGHT_LEAD)
        return fail_null(error, ERROR_MODEL_TIMEOUT, "other texts are still being embedded");
    float *vectors = fill_all(texts, content, dimensions, embedder, error);
    flight_land(embedder->shm, key, NULL, 0);
    return vectors;
}
