/* Keeps a query's parts consistent with each other once one of them has changed. */
#pragma once

#include "semantic/query.h"

/* Whether it is made of a measure and of other periods or groups, as a change or a share is. */
static inline gboolean
measure_is_derived(const Formula *measure)
{
    return measure->op >= OP_EARLIER && measure->op <= OP_MOVING_AVERAGE;
}

/* Revenue, for the change in the share of revenue. */
const Formula *measure_base(const Formula *measure);

/* Its dimensions, and then those that it does not show. */
List query_groups(Arena *arena, const Query *query);

/*
 * Takes out what has lost its footing: windows with no grain, comparisons with no period, shares of a single
 * figure, and order, limit and filters on groups that are gone.
 */
Query query_settle(QueryContext *context, Query query);
