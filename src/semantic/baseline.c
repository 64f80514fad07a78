#include "semantic/baseline.h"

#define DAYS_IN_52_WEEKS 364

gboolean
formula_compares(const Formula *formula)
{
    return formula_find(formula, OP_EARLIER) != NULL || formula_find(formula, OP_CHANGE) != NULL ||
           formula_find(formula, OP_GROWTH) != NULL;
}

DayRange
baseline_days(const Query *query, const Clock *clock)
{
    if (query->baseline.period.kind != PERIOD_NONE)
        return period_days(&query->baseline.period, clock);
    return day_range_add(period_days(&query->period, clock), query->baseline.unit, -query->baseline.count);
}

Baseline
baseline_shift(const Query *query, const Formula *grain, const Clock *clock)
{
    Baseline shift = { .unit = query->baseline.unit, .count = query->baseline.count };
    Day own = period_days(&query->period, clock).from;
    Day other = baseline_days(query, clock).from;
    if (query->baseline.period.kind != PERIOD_NONE)
        shift = grain->unit >= UNIT_MONTH ? (Baseline){ .unit = UNIT_MONTH,
                                                        .count = 12 * (day_year(own) - day_year(other)) +
                                                                 day_month(own) - day_month(other) }
                                          : (Baseline){ .unit = UNIT_DAY, .count = (int)own - (int)other };
    /* Months differ in length, so days go by their place in the period, and weeks stay whole. */
    if (grain->unit == UNIT_DAY && shift.unit >= UNIT_MONTH && own != 0)
        return (Baseline){ .unit = UNIT_DAY, .count = (int)own - (int)other };
    if (grain->unit <= UNIT_WEEK && shift.unit == UNIT_YEAR)
        return (Baseline){ .unit = UNIT_DAY, .count = DAYS_IN_52_WEEKS * shift.count };
    return shift;
}

DayRange
baseline_days_shifted(const Query *query, const Formula *grain, const Clock *clock)
{
    DayRange own = period_days(&query->period, clock);
    if (query->baseline.period.kind != PERIOD_NONE || (grain->unit == UNIT_DAY && own.from != 0))
        return baseline_days(query, clock);
    Baseline shift = baseline_shift(query, grain, clock);
    return day_range_add(own, shift.unit, -shift.count);
}
