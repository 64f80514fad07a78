/*
 * Where the vectors of a table's passages live: in a column of its own (pgvector), in the source's
 * PassageStore (a file or Qdrant), or nowhere. In each, only the rows that the filter left are ranked.
 */
#pragma once

#include "pipeline/retrieve/vector_rank.h"

/* One search through the texts that a filter left. */
typedef struct {
    Run *run;
    const FilteredRows *filtered;
    PassagePool *pool;
    TopicVector meaning; /* with no vector where meaning has no part */
    GArray *by_words;    /* a ranking */
    GArray *by_vector;   /* a ranking, or NULL */
    gboolean in_database;
} TextSearch;

/* One of the two steps sets `by_vector`. A home that fails leaves it NULL, with a note. */
typedef struct {
    /* Fills the pool with the passages that may be ranked. */
    gboolean (*gather)(TextSearch *search, GError **error);
    /* Runs once they are ranked by words. It may be NULL. */
    void (*rank)(TextSearch *search);
} VectorHome;

const VectorHome *vector_home_of(const TextSearch *search);
