#include "base/calendar.h"

#define LAST_YEAR 9999
#define DAY_SECONDS 86400

const char *const time_unit_names[] = { "second", "minute",  "hour", "day", "week",
                                        "month",  "quarter", "year", NULL };
const char *const date_part_names[] = { "hour", "weekday", "day", "month", "quarter", "year", NULL };
const char *const month_names[] = { "January", "February",  "March",   "April",    "May",      "June", "July",
                                    "August",  "September", "October", "November", "December", NULL };
const char *const weekday_names[] = { "Monday", "Tuesday",  "Wednesday", "Thursday",
                                      "Friday", "Saturday", "Sunday",    NULL };

gint64
time_unit_seconds(TimeUnit unit)
{
    static const gint64 seconds[] = { 1, 60, 3600, DAY_SECONDS, 604800, 2629800, 7889400, 31557600 };
    return seconds[unit];
}

int
time_unit_months(TimeUnit unit)
{
    return unit == UNIT_YEAR ? 12 : unit == UNIT_QUARTER ? 3 : unit == UNIT_MONTH;
}

Day
day_of(int year, int month, int day)
{
    GDate date = { 0 };
    if (year < 1 || year > LAST_YEAR || month < 1 || month > 12 || day < 1 || day > 31 ||
        !g_date_valid_dmy(day, month, year))
        return 0;
    g_date_set_dmy(&date, day, month, year);
    return g_date_get_julian(&date);
}

Day
day_parse(const char *text)
{
    int parts[3] = { 0 };
    const char *form = "0000-00-00";
    for (int i = 0, part = 0; form[i] != '\0'; i++) {
        if (form[i] == '-' ? text[i] != '-' : !g_ascii_isdigit(text[i]))
            return 0;
        if (form[i] == '-')
            part++;
        else
            parts[part] = 10 * parts[part] + g_ascii_digit_value(text[i]);
    }
    return day_of(parts[0], parts[1], parts[2]);
}

GDate
day_date(Day day)
{
    GDate date = { 0 };
    g_date_set_julian(&date, MAX(day, 1));
    return date;
}

int
day_year(Day day)
{
    GDate date = day_date(day);
    return g_date_get_year(&date);
}

int
day_month(Day day)
{
    GDate date = day_date(day);
    return g_date_get_month(&date);
}

const char *
day_format(Day day, char text[DAY_TEXT_SIZE])
{
    GDate date = day_date(day);
    g_snprintf(text, DAY_TEXT_SIZE, "%04d-%02d-%02d", day_year(day), day_month(day), g_date_get_day(&date));
    return text;
}

Day
day_add(Day day, TimeUnit unit, int count)
{
    if (time_unit_months(unit) == 0) {
        gint64 moved = day + (gint64)count * (unit == UNIT_WEEK ? 7 : 1);
        return CLAMP(moved, 1, day_of(LAST_YEAR, 12, 31));
    }
    GDate date = day_date(day);
    gint64 months = (gint64)day_year(day) * 12 + day_month(day) - 1 + (gint64)count * time_unit_months(unit);
    months = CLAMP(months, 12, LAST_YEAR * 12 + 11);
    int year = (int)(months / 12);
    int month = (int)(months % 12) + 1;
    return day_of(year, month, MIN(g_date_get_day(&date), g_date_get_days_in_month(month, year)));
}

Day
day_start_of(Day day, TimeUnit unit)
{
    int months = time_unit_months(unit);
    if (months == 0)
        return unit == UNIT_WEEK ? day - (day - 1) % 7 : day;
    return day_of(day_year(day), day_month(day) - (day_month(day) - 1) % months, 1);
}

int
clock_offset(const Clock *clock, gint64 moment)
{
    if (clock->zone == NULL)
        return 0;
    return g_time_zone_get_offset(clock->zone,
                                  g_time_zone_find_interval(clock->zone, G_TIME_TYPE_UNIVERSAL, moment));
}

Clock
clock_now(GTimeZone *zone, int fiscal_start)
{
    Clock clock = { 0, zone, fiscal_start };
    clock.today = clock_day_at(&clock, g_get_real_time() / G_USEC_PER_SEC);
    return clock;
}

Day
clock_day_at(const Clock *clock, gint64 moment)
{
    return DAY_OF_EPOCH + (moment + clock_offset(clock, moment)) / DAY_SECONDS;
}

gint64
clock_day_start(const Clock *clock, Day day)
{
    gint64 local = ((gint64)day - DAY_OF_EPOCH) * DAY_SECONDS;
    if (clock->zone == NULL)
        return local;
    /* Some zones skip or repeat midnight. The day starts with the first moment that is in it. */
    int interval = g_time_zone_adjust_time(clock->zone, G_TIME_TYPE_DAYLIGHT, &local);
    return local - g_time_zone_get_offset(clock->zone, interval);
}

DayRange
day_range_add(DayRange days, TimeUnit unit, int count)
{
    DayRange moved = { days.from != 0 ? day_add(days.from, unit, count) : 0,
                       days.until != 0 ? day_add(days.until, unit, count) : 0 };
    /* A month before "up to 30 March" is all of February, with its last day. */
    if (days.until != 0 && time_unit_months(unit) > 0 && days.until != day_start_of(days.until, UNIT_MONTH))
        moved.until = day_add(days.until - 1, unit, count) + 1;
    return moved;
}

static Day
current_start(const Period *period, TimeUnit unit, const Clock *clock)
{
    int lag = period->fiscal && unit >= UNIT_QUARTER ? MAX(clock->fiscal_start, 1) - 1 : 0;
    return day_add(day_start_of(day_add(clock->today, UNIT_MONTH, -lag), unit), UNIT_MONTH, lag);
}

/* For a fiscal period, month 1 is the first of the fiscal year. */
static Day
yearly_start(const Period *period, int offset, const Clock *clock)
{
    Day year = day_add(current_start(period, UNIT_YEAR, clock), UNIT_YEAR, offset);
    return day_add(year, UNIT_MONTH, period->month - 1) + MAX(period->day, 1) - 1;
}

static Day
first_day(const Period *period, const Clock *clock)
{
    if (period->kind == PERIOD_FIXED)
        return period->start;
    if (period->kind == PERIOD_CALENDAR)
        return day_add(current_start(period, period->unit, clock), period->unit, period->offset);
    if (period->kind == PERIOD_YEARLY)
        return yearly_start(period, period->offset, clock);
    Day start = 0;
    for (int offset = 0; offset >= -2; offset--) {
        start = yearly_start(period, offset, clock);
        if (day_add(start, period->unit, period->offset < 0 ? period->count : 0) <= clock->today)
            break;
    }
    return start;
}

static DayRange
named_days(const Period *period, const Clock *clock)
{
    if (period->kind == PERIOD_ROLLING) {
        Day other = day_add(clock->today, period->unit, period->offset);
        return (DayRange){ MIN(other, clock->today), MAX(other, clock->today) + 1 };
    }
    Day from = first_day(period, clock);
    if (!period->to_date)
        return (DayRange){ from, day_add(from, period->unit, period->count) };

    Day current = current_start(period, period->unit, clock);
    Day last_unit = day_add(from, period->unit, period->count - 1);
    if (time_unit_months(period->unit) == 0)
        return (DayRange){ from, last_unit + (clock->today - current) + 1 };
    int months = 12 * (day_year(last_unit) - day_year(current)) + day_month(last_unit) - day_month(current);
    return (DayRange){ from, day_add(clock->today, UNIT_MONTH, months) + 1 };
}

DayRange
period_days(const Period *period, const Clock *clock)
{
    if (period->kind == PERIOD_NONE)
        return (DayRange){ 0 };
    DayRange days = named_days(period, clock);
    switch (period->side) {
    case SIDE_SINCE:
        return (DayRange){ days.from, 0 };
    case SIDE_AFTER:
        return (DayRange){ days.until, 0 };
    case SIDE_BEFORE:
        return (DayRange){ 0, days.from };
    case SIDE_UNTIL:
        return (DayRange){ 0, days.until };
    case SIDE_WITHIN:
        break;
    }
    return days;
}

Period
period_of_days(DayRange days)
{
    if (days.from == 0 && days.until == 0)
        return (Period){ PERIOD_NONE };
    Period period = { PERIOD_FIXED, .unit = UNIT_YEAR, .count = 1,
                      .start = days.from != 0 ? days.from : days.until };
    period.side = days.from == 0 ? SIDE_BEFORE : days.until == 0 ? SIDE_SINCE : SIDE_WITHIN;
    while (period.unit > UNIT_DAY &&
           (period.unit == UNIT_WEEK || day_start_of(period.start, period.unit) != period.start ||
            (days.until != 0 && day_start_of(days.until, period.unit) != days.until)))
        period.unit--;
    if (period.side != SIDE_WITHIN)
        return period;
    int months =
        12 * (day_year(days.until) - day_year(days.from)) + day_month(days.until) - day_month(days.from);
    period.count =
        period.unit == UNIT_DAY ? (int)(days.until - days.from) : months / time_unit_months(period.unit);
    return period;
}

gboolean
period_is_relative(const Period *period)
{
    return period->kind > PERIOD_FIXED || period->to_date;
}

Period
period_earlier(const Period *period, TimeUnit unit, int count, const Clock *clock)
{
    Period earlier = *period;
    int own_months = time_unit_months(period->unit);
    int months = count * time_unit_months(unit);
    if (period->kind == PERIOD_FIXED)
        earlier.start = day_add(period->start, unit, -count);
    else if ((period->kind == PERIOD_CALENDAR && unit == period->unit) ||
             (period->kind == PERIOD_YEARLY && unit == UNIT_YEAR))
        earlier.offset -= count;
    else if (period->kind == PERIOD_CALENDAR && months > 0 && own_months > 0 && months % own_months == 0)
        earlier.offset -= months / own_months;
    else
        return period_of_days(day_range_add(period_days(period, clock), unit, -count));
    return earlier;
}
