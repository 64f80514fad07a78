/*
 * Compares the planner's result with a model's. Where both read the question alike, they still round, label
 * and lay out the rows differently, and that is no disagreement.
 */
#pragma once

#include "db/rows.h"

typedef enum {
    LIKENESS_NONE,
    LIKENESS_SOME, /* nothing in one speaks against the other */
    LIKENESS_FULL, /* the same figures, and labels in common if both have any */
} Likeness;

/* `has_measures` is FALSE if the planner only lists rows, so that any columns of them will do. */
Likeness rows_likeness(const Rows *planned, const Rows *written, gboolean has_measures);
