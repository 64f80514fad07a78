/*
 * The embeddings of a source's passages, where it has `embed = true`. The index holds only digests of the
 * texts, so it cannot leak one: passages are always read from the database when a question needs them.
 */
#pragma once

#include "catalog/catalog.h"
#include "model/model.h"
#include "search/vector_search.h"

/* Only for a source with `embed`. `client` lends its connections. */
gboolean passages_search(const Source *source, ModelClient *client, const VectorSearch *search,
                         Deadline deadline, GError **error);

/* How a store on another server is, for the caller to free. NULL with no error if the source has none. */
char *passages_probe(const Source *source, ModelClient *client, GError **error);

/* Whether the source should have an index, and has none or only part of one. */
gboolean passages_need_index(const Source *source);

/*
 * Embeds the passages that the index lacks, and drops those that are gone; without `embed`, removes the
 * index. What was embedded before a failure is kept. The caller holds the lock on the source's folder.
 */
gboolean passages_build(const Source *source, const Registry *registry, const Progress *progress,
                        Deadline deadline, GError **error);
