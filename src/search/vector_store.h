/* A file that keeps the embeddings of texts across processes and restarts. */
#pragma once

#include <glib.h>

/* For one thread at a time. */
typedef struct VectorStore VectorStore;

/* Makes the file if it is missing. The store answers only for vectors that were kept under `model`. */
VectorStore *vector_store_open(const char *path, const char *model, GError **error);
void vector_store_close(VectorStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VectorStore, vector_store_close)

/* Fills `vector`, if one of this size is kept for `text`. */
gboolean vector_store_get(VectorStore *store, const char *text, float *vector, gsize dimensions);

/* Keeps a vector for each char * of `texts`. The file holds digests of the texts, never the texts. */
gboolean vector_store_put(VectorStore *store, const GPtrArray *texts, const float *vectors, gsize dimensions,
                          GError **error);
