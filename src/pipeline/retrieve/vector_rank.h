/* Ranks passages by nearness to a question's embedding. Each ranking has at most VECTOR_RANK_DEPTH places. */
#pragma once

#include "pipeline/retrieve/passage_pool.h"
#include "search/ranking.h"

#define VECTOR_RANK_DEPTH 30

/* What is searched for, as a vector. */
typedef struct {
    float *vector;
    gsize dimensions;
} TopicVector;

/* FALSE, with a note, if the embedding model fails. */
gboolean topic_vector(Run *run, TopicVector *meaning);

/*
 * By the source's PassageStore; NULL, with a note, if that fails. Passages that are newer than it are
 * embedded now, up to a limit, those of the ranking `by_words` first; a note tells of the rest.
 */
GArray *vector_rank(Run *run, const TopicVector *meaning, const PassagePool *pool, const GArray *by_words);

/*
 * In the database, by the table's vector column. Fills the empty `pool` with the nearest of the filtered
 * rows, and then with those that have no vector, which the ranking leaves out.
 */
GArray *vector_rank_in_database(Run *run, const TopicVector *meaning, const FilteredRows *filtered,
                                PassagePool *pool, GError **error);
