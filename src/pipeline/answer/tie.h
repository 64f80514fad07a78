/* What to tell of the rows that a limit in the winner's query left out. */
#pragma once

#include "pipeline/run.h"

typedef struct {
    char *sentence; /* NULL if there is nothing to tell; the caller frees it */
    gboolean ties;  /* it tells of rows that tie with the last one kept */
} LeftOut;

/*
 * Tells of ties, or else that there are more rows, if the limit was a model's own. Each limit may cost one
 * more query.
 */
LeftOut tie_find_left_out(Run *run);
