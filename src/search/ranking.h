/*
 * Rankings of numbered items. A ranking is a GArray of Ranked, the best first; of equals, the lower number
 * first.
 */
#pragma once

#include <glib.h>

typedef struct {
    guint32 item;
    float score;
} Ranked;

/* The best `most` of the `count` items whose score is above 0. */
GArray *ranking_of_scores(const float *scores, gsize count, gsize most);

/* The `most` nearest to `query` among `count` vectors that lie one after another. All have length 1. */
GArray *ranking_of_vectors(const float *vectors, gsize count, gsize dimensions, const float *query,
                           gsize most);

/* One ranking of `count` items from two whose scores cannot be compared: reciprocal rank fusion. */
GArray *ranking_fuse(const GArray *first, const GArray *second, gsize count, gsize most);

static inline const Ranked *
ranking_at(const GArray *ranking, guint place)
{
    return &g_array_index(ranking, Ranked, place);
}
