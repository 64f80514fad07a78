/* Gathers columns and writes the index file. */
#pragma once

#include "catalog/values/tally.h"

typedef struct IndexWriter IndexWriter;

IndexWriter *index_writer_new(void);
void index_writer_free(IndexWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IndexWriter, index_writer_free)

/* Copies what it needs of `tally`. */
void index_writer_add(IndexWriter *writer, Tally *tally);

/* Replaces the file at `path` atomically. */
gboolean index_writer_save(const IndexWriter *writer, const char *path, GError **error);
