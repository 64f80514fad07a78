/* Gathers columns and writes the index file. */
#pragma once

#include "catalog/values/format.h"
#include "catalog/values/tally.h"

typedef struct IndexWriter IndexWriter;

IndexWriter *index_writer_new(void);
void index_writer_free(IndexWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IndexWriter, index_writer_free)

/* Copies what it needs of `tally`. */
void index_writer_add(IndexWriter *writer, Tally *tally, TableRead read);

/* Copies a column of an older index, and returns the bytes that it counts for. */
gsize index_writer_copy(IndexWriter *writer, const IndexFile *old, const IndexColumn *entry, TableRead read);

/* Replaces the file at `path` atomically. */
gboolean index_writer_save(const IndexWriter *writer, const char *path, GError **error);
