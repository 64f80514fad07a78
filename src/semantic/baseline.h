/* The days that a query's comparisons go by. */
#pragma once

#include "semantic/query.h"

/* Whether it is, or holds, an OP_EARLIER, an OP_CHANGE or an OP_GROWTH. Takes NULL. */
gboolean formula_compares(const Formula *formula);

DayRange baseline_days(const Query *query, const Clock *clock);

/* How far the baseline's periods must move to stand beside those that they are compared with. */
Baseline baseline_shift(const Query *query, const Formula *grain, const Clock *clock);

/* The days whose rows are moved so. */
DayRange baseline_days_shifted(const Query *query, const Formula *grain, const Clock *clock);

static inline gboolean
query_has_baseline(const Query *query)
{
    return query->baseline.count > 0 || query->baseline.period.kind != PERIOD_NONE;
}
