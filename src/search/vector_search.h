/* A search for the nearest among given texts, wherever their vectors are kept. */
#pragma once

#include "search/dictionary.h"

typedef struct {
    const Dictionary *texts; /* only these are compared */
    const float *vector;
    gsize dimensions;
    guint most;
    /* Both come zeroed, with a place for each text. At least the `most` nearest get their cosines. */
    float *cosines;
    guint8 *has_vector;
} VectorSearch;
