/* One collection of Qdrant, over its REST API. Its points have an id and a vector, and never a payload. */
#pragma once

#include "net/http.h"
#include "search/vector_search.h"

/* A UUID as text, with its NUL. */
#define QDRANT_ID_SIZE 37

/* All is borrowed. Calls fail with ERROR_NOT_FOUND if there is no such collection, and else ERROR_STORE. */
typedef struct {
    HttpClient *http;
    const char *url; /* the collection's own */
    const char *key; /* or NULL */
    Deadline deadline;
    double timeout; /* for each request */
} Qdrant;

/* The id of the point for `text`, which is a digest of it. */
void qdrant_id_of(const char *text, char id[QDRANT_ID_SIZE]);

/* Makes the collection, unless another machine just has. */
gboolean qdrant_create(const Qdrant *qdrant, gsize dimensions, GError **error);

gboolean qdrant_count(const Qdrant *qdrant, gint64 *count, GError **error);

/* Adds the id of every point to `ids`. */
gboolean qdrant_list(const Qdrant *qdrant, Dictionary *ids, GError **error);

/* Stores a vector for each of `texts`, which holds char *. The texts themselves are not sent. */
gboolean qdrant_put(const Qdrant *qdrant, const GPtrArray *texts, const float *vectors, gsize dimensions,
                    GError **error);

/* `ids` holds char *. */
gboolean qdrant_delete(const Qdrant *qdrant, const GPtrArray *ids, GError **error);

gboolean qdrant_search(const Qdrant *qdrant, const VectorSearch *search, GError **error);
