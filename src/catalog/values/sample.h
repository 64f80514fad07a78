/* Reads a bounded sample of one table. */
#pragma once

#include "catalog/values/tally.h"

typedef struct {
    DbPool *pool;
    const SqlScope *scope;
    gsize max_rows;
    Deadline deadline;
} Sampler;

/* `tallies` holds a Tally for each column of `table`. After a failure they keep what was read. */
gboolean sample_table(const Sampler *sampler, const Table *table, const GPtrArray *tallies, GError **error);
