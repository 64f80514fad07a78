/* Follows a query's joins along the keys, to see which of them can repeat a table's rows. */
#pragma once

#include "sql/faults/suspect.h"

typedef struct {
    const Relation *many; /* it can have several rows for each of those in question; NULL if none can */
    /*
     * Its rows belong to them, as items to an order. Otherwise both only belong to a third, as an order's
     * items and its payments do, and pairing them means nothing.
     */
    gboolean is_child;
} FanOut;

FanOut fan_out_from(const Relation *start);

/* The one of these Relations that has one row of each of the others for each of its own; or NULL. */
const Relation *fan_out_finest(const GPtrArray *relations);
