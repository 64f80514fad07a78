/*
 * Changes one piece of a query, and keeps the rest consistent with it. The result may still not compile, as
 * when a period is set on rows that have no date. Where a function takes `old` and `new`, a NULL `old` adds
 * `new`, and a NULL `new` removes `old`.
 */
#pragma once

#include "semantic/query.h"

/*
 * Its comparisons, shares and windows, and its place in the order, go with it. A list of rows is summed up.
 */
Query edit_measure(QueryContext *context, Query query, const Formula *old, const Formula *new);

/* A list of rows is counted. A group that is added to "the top 5" splits those five. */
Query edit_group(QueryContext *context, Query query, const Formula *old, const Formula *new);

/* `old` is one of the filter's conjuncts. */
Query edit_filter(QueryContext *context, Query query, const Formula *old, const Formula *new);

/* A comparison with the period before becomes one with the period before the new one. */
Query edit_period(QueryContext *context, Query query, Period period);

/* Has the period and the grains go by another time. */
Query edit_time(QueryContext *context, Query query, const Formula *time);

/* A baseline of all zeros ends the comparison. */
Query edit_comparison(QueryContext *context, Query query, Baseline baseline);

/* Half of this month must not be set against the whole of the last, so it becomes this month to date. */
Query edit_compare_alike(Query query);

/* With no formula in `key`, the usual order. A `limit` of 0 keeps all. */
Query edit_order(QueryContext *context, Query query, SortKey key, guint limit);

/* For a list of rows. */
Query edit_columns(QueryContext *context, Query query, List columns);

/* Ends its dimensions with `groups`, and keeps them to two where it can. The last one goes across. */
Query edit_pivot(QueryContext *context, Query query, List groups);

/* The period just before the query's own, or else the step of its grain; all zeros if there is neither. */
Baseline baseline_before(const Query *query, const Clock *clock);
