/* Where the vectors that Rowsay makes of a source's passages are kept. No store holds a text. */
#pragma once

#include "catalog/catalog.h"
#include "model/model.h"
#include "net/http.h"
#include "search/vector_search.h"

/* What every call to a store is given. All is borrowed. */
typedef struct {
    const SourceSettings *settings;
    const char *path;  /* of the store's file in the source's folder */
    const char *model; /* the identity of the embedding model: vectors of another are never used */
    HttpClient *http;
    Deadline deadline;
} VectorPlace;

typedef struct {
    const char *file_name;

    /* Whether an update has got to the end of the passages. It does not wait. */
    gboolean (*is_complete)(const VectorPlace *place);
    /* A store that was never filled is no failure: it has no vectors. */
    gboolean (*search)(const VectorPlace *place, const VectorSearch *search, GError **error);
    /* For `rowsay check`: tries the store, and says how it is. NULL where there is nothing to try. */
    char *(*probe)(const VectorPlace *place, GError **error);

    /* Starts an update, which is told of every passage. `place` outlives it. */
    gpointer (*begin)(const VectorPlace *place, GError **error);
    /* Keeps the vector of `text`. FALSE if there is none yet. */
    gboolean (*keep)(gpointer update, const char *text);
    /* `texts` holds char *. */
    gboolean (*add)(gpointer update, const GPtrArray *texts, const Embeddings *vectors, GError **error);
    /* Frees the update. If it is `complete`, the vectors that it neither kept nor added are dropped. */
    gboolean (*finish)(gpointer update, gboolean complete, GError **error);
} PassageStore;

extern const PassageStore passage_store_file, passage_store_qdrant;
