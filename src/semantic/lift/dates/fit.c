/* Finds the Period that moves with the calendar just as a pair of bounds does. */
#include <math.h>

#include "semantic/lift/dates/scalar.h"

static gboolean
fits(const Period *period, const DayRange days[TRIAL_DAY_COUNT], const Clock *clock)
{
    for (guint i = 0; i < TRIAL_DAY_COUNT; i++) {
        Clock then = *clock;
        then.today = trial_day(clock, i);
        DayRange own = period_days(period, &then);
        if (own.from != days[i].from || own.until != days[i].until)
            return FALSE;
    }
    return TRUE;
}

static int
units_between(Day from, Day to, TimeUnit unit)
{
    return (int)lround((seconds_of_day(to) - seconds_of_day(from)) / (double)time_unit_seconds(unit));
}

/* Periods of this unit that are near the right days today. `start` is the bound that they begin at. */
static gboolean
fit_unit(Period *period, Day start, const DayRange days[TRIAL_DAY_COUNT], const Clock *clock)
{
    Period base = *period;
    gboolean is_closed = base.side == SIDE_WITHIN;
    int count = is_closed ? MAX(units_between(days[0].from, days[0].until, base.unit), 1) : 1;
    int offset = units_between(clock->today, start, base.unit);
    GDate date = day_date(start);
    const Period guesses[] = {
        { PERIOD_CALENDAR, base.side, base.unit, count, offset },
        { PERIOD_CALENDAR, base.side, base.unit, count, offset + 1 },
        { PERIOD_CALENDAR, base.side, base.unit, count, offset, .to_date = is_closed },
        { PERIOD_CALENDAR, base.side, base.unit, count, offset + 1, .to_date = is_closed },
        { PERIOD_CALENDAR, base.side, base.unit, count + is_closed, offset, .to_date = is_closed },
        { PERIOD_ROLLING, base.side, base.unit, 1, offset },
        { PERIOD_ROLLING, base.side, base.unit, 1, count },
        { PERIOD_ROLLING, base.side, base.unit, 1, count - 1 },
        { PERIOD_YEARLY, base.side, base.unit, count, day_year(start) - day_year(clock->today),
          .month = day_month(start), .day = base.unit <= UNIT_WEEK ? g_date_get_day(&date) : 0 },
    };
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(guesses); i++) {
        *period = guesses[i / 2];
        period->fiscal = i % 2 == 1;
        if ((period->kind != PERIOD_ROLLING || period->offset != 0) && fits(period, days, clock))
            return TRUE;
    }
    return FALSE;
}

Period
period_fit(const DayRange days[TRIAL_DAY_COUNT], const Clock *clock)
{
    if (days[0].until != 0 && days[0].from >= days[0].until)
        return (Period){ PERIOD_NONE };
    Period period = period_of_days(days[0]);
    if (period.kind == PERIOD_NONE || fits(&period, days, clock))
        return period;
    PeriodSide side = period.side;
    Day start = side == SIDE_BEFORE ? days[0].until : days[0].from;
    /* "Until today" and "after today" are bounded by the day that follows. */
    period = (Period){ PERIOD_CALENDAR, side == SIDE_BEFORE ? SIDE_UNTIL : SIDE_AFTER, UNIT_DAY, 1 };
    if (fits(&period, days, clock))
        return period;
    for (TimeUnit unit = UNIT_YEAR; unit >= UNIT_DAY; unit--) {
        period = (Period){ .side = side, .unit = unit };
        if (fit_unit(&period, start, days, clock))
            return period;
    }
    return (Period){ PERIOD_NONE };
}
