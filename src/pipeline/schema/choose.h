/* From evidence to tables. */
#pragma once

#include "pipeline/schema/evidence.h"
#include "search/ranking.h"

/*
 * A ranking of at most `most` tables, with scores from 1 down to 0. Sets `*affinity` as Link has it. The
 * Tables in `needed` are taken first, and it adds to them those that the question names or that explain its
 * words best, and those that join them.
 */
GArray *choose_tables(const Evidence *evidence, guint most, double *affinity, GPtrArray *needed);
