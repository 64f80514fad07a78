/* A search for the nearest among given texts, wherever their vectors are kept. */
#pragma once

#include "search/dictionary.h"

typedef struct {
    const Dictionary *texts; /* only these are compared */
    const float *vector;
    gsize dimensions;
    guint most;
    /* Each has a zeroed place for each text. Cosines are set for the `most` nearest, and perhaps for others.
     */
    float *cosines;
    guint8 *has_vector;
} VectorSearch;
