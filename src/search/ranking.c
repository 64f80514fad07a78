#include "search/ranking.h"

/* The constant k of reciprocal rank fusion: the larger it is, the less the first places outweigh the next. */
#define FUSION_DAMPING 60.0F

GArray *
ranking_of_scores(const float *scores, gsize count, gsize most)
{
    GArray *ranking = g_array_sized_new(FALSE, FALSE, sizeof(Ranked), MIN(count, most) + 1);
    for (gsize i = 0; i < count; i++) {
        guint place = ranking->len;
        while (place > 0 && ranking_at(ranking, place - 1)->score < scores[i])
            place--;
        if (!(scores[i] > 0) || place >= most)
            continue;
        Ranked ranked = { i, scores[i] };
        g_array_insert_val(ranking, place, ranked);
        g_array_set_size(ranking, MIN(ranking->len, most));
    }
    return ranking;
}

GArray *
ranking_of_vectors(const float *vectors, gsize count, gsize dimensions, const float *query, gsize most)
{
    g_autofree float *cosines = g_new0(float, count);
    for (gsize i = 0; i < count; i++, vectors += dimensions) {
        float sum = 0;
        for (gsize j = 0; j < dimensions; j++)
            sum += vectors[j] * query[j];
        cosines[i] = sum;
    }
    return ranking_of_scores(cosines, count, most);
}

static void
add_places(const GArray *ranking, float *scores)
{
    for (guint i = 0; i < ranking->len; i++)
        scores[ranking_at(ranking, i)->item] += 1 / (FUSION_DAMPING + (float)i);
}

GArray *
ranking_fuse(const GArray *first, const GArray *second, gsize count, gsize most)
{
    g_autofree float *scores = g_new0(float, count);
    add_places(first, scores);
    add_places(second, scores);
    return ranking_of_scores(scores, count, most);
}
