/* Ranks texts by the words that they share with a query. Once it is filled, threads may share it. */
#pragma once

#include "search/ranking.h"

typedef struct Bm25 Bm25;

Bm25 *bm25_new(void);
void bm25_free(Bm25 *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bm25, bm25_free)

/* Texts are numbered from 0, in the order they are added. */
void bm25_add(Bm25 *index, const char *text);

/* The stems, as char *, that `text` is indexed or searched by. Filler words such as "the" are left out. */
GPtrArray *bm25_stems(const char *text);

/* A ranking of at most `most` texts that have one of `stems`. */
GArray *bm25_search(const Bm25 *index, const GPtrArray *stems, gsize most);
