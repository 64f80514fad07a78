/* Short names for a query's measures and filters, for headings and sentences. They live in the arena. */
#pragma once

#include "semantic/query.h"

#define FILTERED "filtered"

/* "revenue", "number of orders", "share of revenue (Spain)". */
const char *measure_name(QueryContext *context, const Query *query, const Formula *measure);

/* "Spain, late order", or FILTERED if that would take many words. NULL if it says nothing of the rows. */
const char *filter_in_brief(QueryContext *context, const Query *query, const Formula *filter);

/* " a year earlier", for one that counts units. */
const char *baseline_in_phrase(Arena *arena, Baseline baseline);

/* "Average price" becomes "average price", but "MRR" stays. */
const char *name_in_mid_sentence(Arena *arena, const char *heading);
