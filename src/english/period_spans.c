/* Joins two periods that are said together, as in "November to February 2025". */
#include "english/periods.h"

static void
take_year_of(Period *yearless, const Period *other, const Clock *clock)
{
    if (yearless->kind != PERIOD_LATEST || yearless->offset != 0 ||
        (other->kind != PERIOD_FIXED && other->kind != PERIOD_YEARLY))
        return;
    Period placed = *yearless;
    placed.kind = PERIOD_YEARLY;
    placed.offset = day_year(period_days(other, clock).from) - day_year(clock->today);
    if (other->kind == PERIOD_FIXED) {
        Day start = day_of(day_year(other->start), yearless->month, MAX(yearless->day, 1));
        placed = (Period){ start != 0 ? PERIOD_FIXED : PERIOD_NONE, yearless->side, yearless->unit,
                           yearless->count, .start = start };
    }
    *yearless = placed.kind != PERIOD_NONE ? placed : *yearless;
}

void
periods_share_year(Period *a, Period *b, const Clock *clock)
{
    take_year_of(a, b, clock);
    take_year_of(b, a, clock);
}

gboolean
period_moves_daily(const Period *period)
{
    return period->kind == PERIOD_CALENDAR || period->kind == PERIOD_ROLLING;
}

gboolean
period_span(Period first, Period last, const Clock *clock, Period *span)
{
    gboolean is_yearless = first.kind == PERIOD_LATEST;
    gboolean ends_yearless = last.kind == PERIOD_LATEST && !is_yearless;
    periods_share_year(&first, &last, clock);
    /* "November to February 2025" starts in 2024. */
    if (period_days(&first, clock).from >= period_days(&last, clock).until && is_yearless)
        first = period_earlier(&first, UNIT_YEAR, 1, clock);
    else if (period_days(&first, clock).from >= period_days(&last, clock).until && ends_yearless)
        last = period_earlier(&last, UNIT_YEAR, -1, clock);
    DayRange days = { period_days(&first, clock).from, period_days(&last, clock).until };
    if (days.from >= days.until)
        return FALSE;
    *span = period_of_days(days);
    if (first.kind != PERIOD_FIXED && first.kind != PERIOD_ROLLING && last.kind != PERIOD_FIXED &&
        first.unit == last.unit) {
        *span = first;
        while (day_add(days.from, span->unit, span->count) < days.until)
            span->count++;
    } else if (days.until == clock->today + 1 && last.kind != PERIOD_FIXED) {
        *span = first;
        span->side = SIDE_SINCE;
    }
    return TRUE;
}
