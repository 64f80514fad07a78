/* Embeddings, in OpenAI's protocol. */
#include <math.h>

#include "model/request.h"

/* Both are below the lowest limits known: Gemini's 100 inputs and OpenAI's 300,000 tokens. */
#define MAX_BATCH_TEXTS 64
#define MAX_BATCH_TOKENS 100000
#define MAX_DIMENSIONS 16384

typedef struct {
    const char *const *texts;
    gsize first;
    gsize count;
    gsize tokens; /* estimated */
} EmbeddingBatch;

static EmbeddingBatch
batch_from(const GPtrArray *texts, gsize first)
{
    EmbeddingBatch batch = { (const char *const *)texts->pdata + first, first };
    while (first + batch.count < texts->len && batch.count < MAX_BATCH_TEXTS) {
        gsize tokens = batch.tokens + model_estimate_tokens(batch.texts[batch.count]);
        if (tokens > MAX_BATCH_TOKENS && batch.count > 0)
            break;
        batch.tokens = tokens;
        batch.count++;
    }
    return batch;
}

static void
write_batch(const ModelRequest *request, json_object *body)
{
    const EmbeddingBatch *batch = request->subject;
    json_object *input = json_add_array(body, "input");
    /* OpenAI refuses an empty string. */
    for (gsize i = 0; i < batch->count; i++)
        json_push_string(input, *batch->texts[i] != '\0' ? batch->texts[i] : " ");
}

static void
keep_document(Reply *reply, json_object *event)
{
    reply->document = json_object_get(event);
    reply->whole = TRUE;
}

static gboolean
read_vector(json_object *numbers, float *vector, gsize dimensions)
{
    double squares = 0;
    for (gsize i = 0; i < json_length(numbers); i++) {
        json_object *number = json_at(numbers, i);
        if (!json_object_is_type(number, json_type_double) && !json_object_is_type(number, json_type_int))
            return FALSE;
        squares += json_object_get_double(number) * json_object_get_double(number);
    }
    if (json_length(numbers) != dimensions || !isnormal(squares))
        return FALSE;
    double length = sqrt(squares);
    for (gsize i = 0; i < dimensions; i++)
        vector[i] = (float)(json_object_get_double(json_at(numbers, i)) / length);
    return TRUE;
}

static gboolean
place_vectors(Embeddings *embeddings, const EmbeddingBatch *batch, json_object *items, GError **error)
{
    if (json_length(items) != batch->count)
        return fail_with(error, ERROR_MODEL_REPLY,
                         "it sent %zu vectors for %zu texts; check that it is an embedding model",
                         json_length(items), batch->count);
    if (batch->first == 0) {
        embeddings->dimensions =
            CLAMP(json_length(json_get(json_at(items, 0), "embedding")), 1, MAX_DIMENSIONS);
        embeddings->values = g_new(float, embeddings->count * embeddings->dimensions);
    }

    gboolean placed[MAX_BATCH_TEXTS] = { FALSE };
    for (gsize i = 0; i < batch->count; i++) {
        json_object *item = json_at(items, i);
        gsize index = json_get(item, "index") != NULL ? (gsize)json_get_int(item, "index") : i;
        if (index >= batch->count || placed[index] ||
            !read_vector(json_get(item, "embedding"),
                         embeddings->values + (batch->first + index) * embeddings->dimensions,
                         embeddings->dimensions))
            return fail_with(error, ERROR_MODEL_REPLY,
                             "it sent a vector that is misnumbered, empty or of another length; check that "
                             "it is an embedding model");
        placed[index] = TRUE;
    }
    return TRUE;
}

static guint
count_tokens(const EmbeddingBatch *batch, json_object *document)
{
    gint64 told = json_get_int(json_get(document, "usage"), "prompt_tokens");
    return (guint)(told > 0 ? MIN(told, G_MAXINT) : (gint64)batch->tokens);
}

static gboolean
embed_batch(ModelClient *client, ModelCall *call, const EmbeddingBatch *batch, Deadline deadline,
            Embeddings *embeddings)
{
    g_auto(ModelRequest) request = { .model = call->model,
                                     .run_id = call->run_id,
                                     .step = call->step,
                                     .traceparent = call->traceparent,
                                     .task = TASK_EMBED,
                                     .write = write_batch,
                                     .subject = batch,
                                     .read = keep_document };
    requests_run(client, &request, 1, deadline);
    call->attempts += request.attempts;
    call->ms += request.ms;
    call->error = g_steal_pointer(&request.error);
    if (call->error != NULL)
        return FALSE;
    call->tokens_in += count_tokens(batch, request.reply->document);
    return place_vectors(embeddings, batch, json_get(request.reply->document, "data"), &call->error);
}

Embeddings *
model_call_embed(ModelClient *client, ModelCall *call, const GPtrArray *texts, Deadline deadline)
{
    g_autoptr(Embeddings) embeddings = g_new0(Embeddings, 1);
    embeddings->count = texts->len;
    for (gsize done = 0; done < texts->len;) {
        EmbeddingBatch batch = batch_from(texts, done);
        if (!embed_batch(client, call, &batch, deadline, embeddings)) {
            model_name_in_error(call->model, &call->error);
            return NULL;
        }
        done += batch.count;
    }
    return g_steal_pointer(&embeddings);
}

Embeddings *
model_embed(ModelClient *client, const ModelSettings *model, const char *run_id, const GPtrArray *texts,
            Deadline deadline, GError **error)
{
    ModelCall call = { .model = model, .run_id = run_id, .step = "embed" };
    Embeddings *embeddings = model_call_embed(client, &call, texts, deadline);
    if (embeddings == NULL)
        g_propagate_error(error, call.error);
    return embeddings;
}

void
embeddings_free(Embeddings *embeddings)
{
    if (embeddings == NULL)
        return;
    g_free(embeddings->values);
    g_free(embeddings);
}

char *
model_identity(const ModelSettings *model)
{
    return g_strdup_printf("%s %s %s", provider_names[model->provider], model->url != NULL ? model->url : "",
                           model->name != NULL ? model->name : "");
}
