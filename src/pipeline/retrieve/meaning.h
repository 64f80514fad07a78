/* Ranks passages by nearness to a question's embedding. Each ranking has at most MEANING_DEPTH places. */
#pragma once

#include "pipeline/retrieve/pool.h"
#include "search/ranking.h"

#define MEANING_DEPTH 30

/* What is searched for, as a vector. */
typedef struct {
    float *vector;
    gsize dimensions;
} Meaning;

/* FALSE, with a note, if the embedding model fails. */
gboolean meaning_of_topic(Run *run, Meaning *meaning);

/*
 * By the source's own index. Passages that are newer than it are embedded now, up to a limit, those of the
 * ranking `by_words` first; a note tells of the rest.
 */
GArray *meaning_rank(Run *run, const Meaning *meaning, const Pool *pool, const GArray *by_words);

/*
 * In PostgreSQL, by the table's vector column. Fills the empty `pool` with the nearest of the survivors, and
 * then with those that have no vector, which the ranking leaves out.
 */
GArray *meaning_rank_in_database(Run *run, const Meaning *meaning, const Survivors *survivors, Pool *pool,
                                 GError **error);
