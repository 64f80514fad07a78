/* Names a period in words that period_read() takes. */
#include "english/numbers.h"
#include "english/periods.h"

/* A day, a month, a quarter or a year, without its year. */
static void
append_in_year(GString *out, Day day, TimeUnit unit)
{
    GDate date = day_date(day);
    if (unit <= UNIT_WEEK)
        g_string_append_printf(out, "%d ", g_date_get_day(&date));
    if (unit <= UNIT_MONTH)
        g_string_append(out, month_names[day_month(day) - 1]);
    else if (unit == UNIT_QUARTER)
        g_string_append_printf(out, "Q%d", (day_month(day) + 2) / 3);
}

static void
append_stretch(GString *out, Day start, const Period *period, gboolean with_year)
{
    TimeUnit unit = period->unit == UNIT_WEEK ? UNIT_DAY : period->unit;
    if (day_start_of(start, unit) != start)
        unit = day_start_of(start, UNIT_MONTH) == start ? UNIT_MONTH : UNIT_DAY;
    const Day ends[] = { start, day_add(day_add(start, period->unit, period->count), unit, -1) };
    if (unit == UNIT_QUARTER && period->count == 2 && day_month(start) % 6 == 1) {
        g_string_append_printf(out, with_year ? "H%d %d" : "H%d", day_month(start) / 6 + 1, day_year(start));
        return;
    }
    for (int i = 0; i < (ends[1] > start ? 2 : 1); i++) {
        append_in_year(g_string_append(out, i > 0 ? " to " : ""), ends[i], unit);
        if (with_year)
            g_string_append_printf(out, unit == UNIT_YEAR ? "%d" : " %d", day_year(ends[i]));
    }
}

static void
append_relative_unit(GString *out, int offset, TimeUnit unit, gboolean is_fiscal)
{
    static const char *const days[] = { "yesterday", "today", "tomorrow" };
    static const char *const sides[] = { "last", "this", "next" };
    const char *fiscal = is_fiscal ? "fiscal " : "";
    if (ABS(offset) <= 1 && unit == UNIT_DAY)
        g_string_append(out, days[offset + 1]);
    else if (ABS(offset) <= 1)
        g_string_append_printf(out, "%s %s%s", sides[offset + 1], fiscal, time_unit_names[unit]);
    else
        g_string_append_printf(number_append_words(out, ABS(offset)), " %s%ss %s", fiscal,
                               time_unit_names[unit], offset < 0 ? "ago" : "ahead");
}

static void
append_calendar(GString *out, const Period *period)
{
    if (period->count > 1 && (period->offset == -period->count || period->offset == 1)) {
        g_string_append_printf(out, "the %s %d full %s%ss", period->offset < 0 ? "last" : "next",
                               period->count, period->fiscal ? "fiscal " : "", time_unit_names[period->unit]);
        return;
    }
    append_relative_unit(out, period->offset, period->unit, period->fiscal);
    if (period->count > 1)
        append_relative_unit(g_string_append(out, " to "), period->offset + period->count - 1, period->unit,
                             period->fiscal);
}

char *
period_in_words(const Period *period)
{
    static const char *const sides[] = { "", "since ", "after ", "before ", "until " };
    GString *out = g_string_new(sides[period->side]);
    switch (period->kind) {
    case PERIOD_FIXED:
        append_stretch(out, period->start, period, TRUE);
        break;
    case PERIOD_CALENDAR:
        append_calendar(out, period);
        break;
    case PERIOD_ROLLING:
        g_string_append_printf(out, "the %s %d %s%s", period->offset < 0 ? "last" : "next",
                               ABS(period->offset), time_unit_names[period->unit],
                               ABS(period->offset) == 1 ? "" : "s");
        break;
    case PERIOD_YEARLY:
    case PERIOD_LATEST:
        g_string_append(out, period->kind == PERIOD_LATEST && period->offset < 0 ? "last " : "");
        append_stretch(out, day_of(2000, period->month, MAX(period->day, 1)), period, FALSE);
        if (period->kind == PERIOD_YEARLY)
            append_relative_unit(g_string_append_c(out, ' '), period->offset, UNIT_YEAR, period->fiscal);
        break;
    case PERIOD_NONE:
        g_string_append(out, "all time");
    }
    return g_string_free(g_string_append(out, period->to_date ? " to date" : ""), FALSE);
}
