/*
 * The embeddings of many texts in one file, which all workers map. It holds digests of the texts, never the
 * texts. Vectors have length 1, and are kept as 16-bit integers: a cosine is off by less than 0.001.
 */
#pragma once

#include <glib.h>

#define VECTOR_ABSENT G_MAXUINT32

typedef struct VectorIndex VectorIndex;

/* NULL unless the file is whole and was written for `model`. Threads may share it. */
VectorIndex *vector_index_open(const char *path, const char *model);
void vector_index_close(VectorIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VectorIndex, vector_index_close)

gsize vector_index_dimensions(const VectorIndex *index);

/* Whether its writer got to the end of the texts. */
gboolean vector_index_is_complete(const VectorIndex *index);

/* The number of the vector of `text`, or VECTOR_ABSENT. A NULL index finds nothing. */
guint32 vector_index_find(const VectorIndex *index, const char *text);

/* Sets the cosine with `query` for each of `count` numbers, but for those that are VECTOR_ABSENT. */
void vector_index_scan(const VectorIndex *index, const float *query, const guint32 *numbers, gsize count,
                       float *cosines);

/* Writes beside `path`, and leaves that file as it is until saved. One writer at a time for each path. */
typedef struct VectorWriter VectorWriter;

VectorWriter *vector_writer_new(const char *path, const char *model, GError **error);
void vector_writer_free(VectorWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VectorWriter, vector_writer_free)

/* Whether it has a vector for `text`, perhaps by copying it now from `old`, which may be NULL. */
gboolean vector_writer_keep(VectorWriter *writer, const VectorIndex *old, const char *text);
void vector_writer_keep_all(VectorWriter *writer, const VectorIndex *old);

/* Vectors are numbered from 0 as they come. FALSE if this one differs in size from those before it. */
gboolean vector_writer_add(VectorWriter *writer, const char *text, const float *vector, gsize dimensions);

/* Replaces the file atomically. */
gboolean vector_writer_save(VectorWriter *writer, gboolean complete, GError **error);
