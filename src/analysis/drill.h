/* The queries that a click on a figure leads to. */
#pragma once

#include "analysis/offers.h"
#include "analysis/slice.h"

/*
 * Offers: the rows that were counted, of which a ratio may have two sets; why a period's figure changed; the
 * figure by finer grains of time, and by each dimension that it reaches; and the answer's own `query` with or
 * without the clicked group. The parts of a sum or a count add up to it.
 */
List drill_offers(QueryContext *context, const Query *query, const Slice *slice);

/* The columns that show a table's rows to people, with names in place of keys. */
List table_shown_columns(QueryContext *context, const Table *table);
