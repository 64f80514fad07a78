/* Vectors in one file of the state folder, which every worker maps. */
#include "catalog/passages/passage_store.h"
#include "search/vector_index.h"

typedef struct {
    const char *path;
    VectorIndex *old; /* or NULL */
    VectorWriter *writer;
} FileUpdate;

static gboolean
file_is_complete(const VectorPlace *place)
{
    g_autoptr(VectorIndex) index = vector_index_open(place->path, place->model);
    return index != NULL && vector_index_is_complete(index);
}

static gboolean
file_search(const VectorPlace *place, const VectorSearch *search, G_GNUC_UNUSED GError **error)
{
    g_autoptr(VectorIndex) index = vector_index_open(place->path, place->model);
    if (index == NULL || vector_index_dimensions(index) != search->dimensions)
        return TRUE;
    guint32 count = search->texts->count;
    g_autofree guint32 *numbers = g_new(guint32, count);
    for (guint32 i = 0; i < count; i++) {
        numbers[i] = vector_index_find(index, dictionary_text(search->texts, i));
        search->has_vector[i] = numbers[i] != VECTOR_ABSENT;
    }
    vector_index_scan(index, search->vector, numbers, count, search->cosines);
    return TRUE;
}

static gpointer
file_begin(const VectorPlace *place, GError **error)
{
    FileUpdate update = { place->path, .writer = vector_writer_new(place->path, place->model, error) };
    if (update.writer == NULL)
        return NULL;
    update.old = vector_index_open(place->path, place->model);
    return g_memdup2(&update, sizeof update);
}

static gboolean
file_keep(gpointer data, const char *text)
{
    FileUpdate *update = data;
    return vector_writer_keep(update->writer, update->old, text);
}

static gboolean
file_add(gpointer data, const GPtrArray *texts, const Embeddings *vectors, GError **error)
{
    FileUpdate *update = data;
    for (guint i = 0; i < texts->len; i++) {
        if (!vector_writer_add(update->writer, texts->pdata[i], vectors->values + i * vectors->dimensions,
                               vectors->dimensions))
            return fail_with(error, ERROR_MODEL_REPLY,
                             "the model's vectors have changed in size; delete %s and index again",
                             update->path);
    }
    return TRUE;
}

static gboolean
file_finish(gpointer data, gboolean complete, GError **error)
{
    g_autofree FileUpdate *update = data;
    g_autoptr(VectorIndex) old = update->old;
    g_autoptr(VectorWriter) writer = update->writer;
    if (!complete)
        vector_writer_keep_all(writer, old);
    return vector_writer_save(writer, complete, error);
}

const PassageStore passage_store_file = {
    .file_name = "passages.vectors",
    .is_complete = file_is_complete,
    .search = file_search,
    .begin = file_begin,
    .keep = file_keep,
    .add = file_add,
    .finish = file_finish,
};
