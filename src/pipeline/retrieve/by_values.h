/* A filter from stored values alone, for a question whose wording the planner will not vouch for. */
#pragma once

#include "pipeline/schema/link.h"

/*
 * The query for the rows of `table` that have the values named in `words`, themselves or in a row that they
 * belong to. NULL unless every word is accounted for, and in one way only.
 */
char *filter_by_values(const Link *link, const Table *table, const char *words);
