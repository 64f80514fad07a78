/*
 * Vectors in a collection of Qdrant, which several machines can share. The store's file only names the
 * collection that this machine has filled.
 */
#include <glib/gstdio.h>

#include "base/array.h"
#include "catalog/passages/passage_store.h"
#include "search/qdrant.h"

#define MODEL_DIGEST_CHARS 8

/* A collection, and what it borrows. */
typedef struct {
    Qdrant qdrant;
    char *name;
    char *url;
    char *key;
} OpenCollection;

typedef struct {
    const VectorPlace *place;
    OpenCollection collection;
    gboolean exists;
    Dictionary stored; /* the ids that were there at the start: those that others add since are not dropped */
    Dictionary wanted;
} QdrantUpdate;

static void
collection_clear(OpenCollection *collection)
{
    g_free(collection->name);
    g_free(collection->url);
    g_free(collection->key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenCollection, collection_clear)

/* Each model has a collection of its own, so vectors of two are never compared, nor anyone else's deleted. */
static OpenCollection
collection_of(const VectorPlace *place)
{
    const SourceSettings *settings = place->settings;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, place->model, -1);
    g_autofree char *usual = g_strconcat("rowsay_", settings->head.name, NULL);
    char *name =
        g_strdup_printf("%s_%.*s", settings->qdrant_collection != NULL ? settings->qdrant_collection : usual,
                        MODEL_DIGEST_CHARS, digest);
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    return (OpenCollection){ .name = name,
                             .url = g_strconcat(settings->qdrant_url, "/collections/", escaped, NULL) };
}

static gboolean
collection_open(OpenCollection *collection, const VectorPlace *place, GError **error)
{
    const SourceSettings *settings = place->settings;
    *collection = collection_of(place);
    if (!settings_read_secret(settings->qdrant_key_env, settings->qdrant_key_file, &collection->key, error))
        return FALSE;
    collection->qdrant =
        (Qdrant){ place->http, collection->url, collection->key, place->deadline, settings->timeout };
    return TRUE;
}

/* TRUE if the collection only is not there. Any other failure is passed on. */
static gboolean
is_only_missing(const GError *failure, GError **error)
{
    if (error_is(failure, ERROR_NOT_FOUND))
        return TRUE;
    g_propagate_error(error, g_error_copy(failure));
    return FALSE;
}

static gboolean
collection_is_complete(const VectorPlace *place)
{
    g_auto(OpenCollection) collection = collection_of(place);
    g_autofree char *filled = NULL;
    return g_file_get_contents(place->path, &filled, NULL, NULL) && g_str_equal(filled, collection.url);
}

static gboolean
collection_search(const VectorPlace *place, const VectorSearch *search, GError **error)
{
    g_auto(OpenCollection) collection;
    g_autoptr(GError) failure = NULL;
    if (collection_open(&collection, place, &failure) && qdrant_search(&collection.qdrant, search, &failure))
        return TRUE;
    /* Without its file, a collection that was lost is filled again. */
    if (error_is(failure, ERROR_NOT_FOUND))
        g_unlink(place->path);
    return is_only_missing(failure, error);
}

static char *
collection_probe(const VectorPlace *place, GError **error)
{
    g_auto(OpenCollection) collection;
    g_autoptr(GError) failure = NULL;
    gint64 count = 0;
    if (collection_open(&collection, place, &failure) && qdrant_count(&collection.qdrant, &count, &failure))
        return g_strdup_printf("Qdrant's collection %s has %" G_GINT64_FORMAT " vectors", collection.name,
                               count);
    if (!is_only_missing(failure, error))
        return NULL;
    return g_strdup_printf("Qdrant answers, and indexing will make the collection %s", collection.name);
}

static void
update_free(QdrantUpdate *update)
{
    collection_clear(&update->collection);
    dictionary_clear(&update->stored);
    dictionary_clear(&update->wanted);
    g_free(update);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QdrantUpdate, update_free)

static gpointer
collection_begin(const VectorPlace *place, GError **error)
{
    g_autoptr(QdrantUpdate) update = g_new0(QdrantUpdate, 1);
    update->place = place;
    dictionary_init(&update->stored);
    dictionary_init(&update->wanted);
    g_unlink(place->path);
    g_autoptr(GError) failure = NULL;
    update->exists = collection_open(&update->collection, place, &failure) &&
                     qdrant_list(&update->collection.qdrant, &update->stored, &failure);
    return update->exists || is_only_missing(failure, error) ? g_steal_pointer(&update) : NULL;
}

static gboolean
has_id(const Dictionary *ids, const char *id)
{
    return dictionary_find(ids, id, strlen(id)) != DICTIONARY_ABSENT;
}

static gboolean
collection_keep(gpointer data, const char *text)
{
    QdrantUpdate *update = data;
    char id[QDRANT_ID_SIZE];
    qdrant_id_of(text, id);
    if (has_id(&update->stored, id))
        dictionary_add(&update->wanted, id, strlen(id));
    return has_id(&update->wanted, id);
}

static gboolean
collection_add(gpointer data, const GPtrArray *texts, const Embeddings *vectors, GError **error)
{
    QdrantUpdate *update = data;
    const Qdrant *qdrant = &update->collection.qdrant;
    update->exists = update->exists || qdrant_create(qdrant, vectors->dimensions, error);
    if (!update->exists || !qdrant_put(qdrant, texts, vectors->values, vectors->dimensions, error))
        return FALSE;
    FOR_EACH (const char, text, texts) {
        char id[QDRANT_ID_SIZE];
        qdrant_id_of(text, id);
        dictionary_add(&update->wanted, id, strlen(id));
    }
    return TRUE;
}

static gboolean
collection_finish(gpointer data, gboolean complete, GError **error)
{
    g_autoptr(QdrantUpdate) update = data;
    if (!complete)
        return TRUE;
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    for (guint32 i = 0; i < update->stored.count; i++) {
        if (!has_id(&update->wanted, dictionary_text(&update->stored, i)))
            g_ptr_array_add(gone, (gpointer)dictionary_text(&update->stored, i));
    }
    return qdrant_delete(&update->collection.qdrant, gone, error) &&
           g_file_set_contents(update->place->path, update->collection.url, -1, error);
}

const PassageStore passage_store_qdrant = {
    .file_name = "passages.qdrant",
    .is_complete = collection_is_complete,
    .search = collection_search,
    .probe = collection_probe,
    .begin = collection_begin,
    .keep = collection_keep,
    .add = collection_add,
    .finish = collection_finish,
};
