#include "present/chart/calendar.h"

#include <time.h>

#include "base/regex.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, FIRST_MONDAY = 4 * DAY };

/* A distance between ticks: in months, or else in seconds. */
typedef struct {
    TimeGrain grain;
    int months, seconds;
} CalendarStep;

// clang-format off
static const CalendarStep steps[] = {
    { GRAIN_SECOND, 0, 1 }, { GRAIN_SECOND, 0, 5 }, { GRAIN_SECOND, 0, 15 },
    { GRAIN_MINUTE, 0, MINUTE }, { GRAIN_MINUTE, 0, 5 * MINUTE }, { GRAIN_MINUTE, 0, 15 * MINUTE },
    { GRAIN_MINUTE, 0, HOUR }, { GRAIN_MINUTE, 0, 3 * HOUR }, { GRAIN_MINUTE, 0, 6 * HOUR },
    { GRAIN_MINUTE, 0, 12 * HOUR },
    { GRAIN_DAY, 0, DAY }, { GRAIN_DAY, 0, 2 * DAY }, { GRAIN_DAY, 0, 7 * DAY }, { GRAIN_DAY, 0, 14 * DAY },
    { GRAIN_MONTH, 1 }, { GRAIN_MONTH, 2 }, { GRAIN_QUARTER, 3 }, { GRAIN_QUARTER, 6 },
    { GRAIN_YEAR, 12 }, { GRAIN_YEAR, 2 * 12 }, { GRAIN_YEAR, 5 * 12 }, { GRAIN_YEAR, 10 * 12 },
    { GRAIN_YEAR, 20 * 12 }, { GRAIN_YEAR, 50 * 12 }, { GRAIN_YEAR, 100 * 12 },
    { GRAIN_YEAR, 200 * 12 }, { GRAIN_YEAR, 500 * 12 },
    { GRAIN_YEAR, 2000 * 12 }, { GRAIN_YEAR, 10000 * 12 },
};
// clang-format on

static int
group_number(const GMatchInfo *match, int group, int otherwise)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits == NULL || *digits == '\0' ? otherwise : (int)g_ascii_strtoll(digits, NULL, 10);
}

double
calendar_parse(const char *text)
{
    static Regex shape =
        REGEX("\\A([0-9]{4})(?:[- ]?Q([1-4])|[-/]([0-9]{2})(?:[-/]([0-9]{2})"
              "(?:[ T]([0-9]{2})(?::([0-9]{2})(?::([0-9]{2})[.0-9]*)?)?(?:Z|[-+][:0-9]+)?)?)?)?\\z");
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex_compiled(&shape), text, 0, &match))
        return NAN;
    int month = group_number(match, 3, 3 * group_number(match, 2, 1) - 2);
    g_autoptr(GDateTime) time =
        g_date_time_new_utc(group_number(match, 1, 0), month, group_number(match, 4, 1),
                            group_number(match, 5, 0), group_number(match, 6, 0), group_number(match, 7, 0));
    return time == NULL ? NAN : (double)g_date_time_to_unix(time);
}

static struct tm
parts_of(double time)
{
    struct tm parts;
    gmtime_r(&(time_t){ (time_t)time }, &parts);
    return parts;
}

TimeGrain
calendar_grain(double time)
{
    struct tm parts = parts_of(time);
    if (parts.tm_sec != 0)
        return GRAIN_SECOND;
    if (parts.tm_min != 0 || parts.tm_hour != 0)
        return GRAIN_MINUTE;
    if (parts.tm_mday != 1)
        return GRAIN_DAY;
    return parts.tm_mon == 0 ? GRAIN_YEAR : parts.tm_mon % 3 == 0 ? GRAIN_QUARTER : GRAIN_MONTH;
}

int
calendar_month(double time)
{
    struct tm parts = parts_of(time);
    return (parts.tm_year + 1900) * 12 + parts.tm_mon;
}

double
calendar_add_months(double time, int count)
{
    return (double)timegm(
        &(struct tm){ .tm_year = -1900, .tm_mon = calendar_month(time) + count, .tm_mday = 1 });
}

CalendarTick
calendar_tick(double time, TimeGrain grain)
{
    static const char *const formats[][2] = {
        [GRAIN_YEAR] = { "%Y", "" },         [GRAIN_QUARTER] = { "", "%Y" },
        [GRAIN_MONTH] = { "%b", "%Y" },      [GRAIN_DAY] = { "%-d %b", "%Y" },
        [GRAIN_MINUTE] = { "%R", "%-d %b" }, [GRAIN_SECOND] = { "%T", "%-d %b" },
    };
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc((gint64)time);
    g_autofree char *text = grain == GRAIN_QUARTER
                                ? g_strdup_printf("Q%d", (g_date_time_get_month(moment) + 2) / 3)
                                : g_date_time_format(moment, formats[grain][0]);
    g_autofree char *context = g_date_time_format(moment, formats[grain][1]);
    CalendarTick tick = { time };
    g_strlcpy(tick.text, text, sizeof tick.text);
    g_strlcpy(tick.context, context, sizeof tick.context);
    return tick;
}

/* Rounds `start` down to a multiple of `step`, and goes `count` steps on. */
static double
step_from(const CalendarStep *step, double start, int count)
{
    if (step->months == 0)
        return FIRST_MONDAY + (floor((start - FIRST_MONDAY) / step->seconds) + count) * step->seconds;
    return calendar_add_months(start, count * step->months - calendar_month(start) % step->months);
}

guint
calendar_ticks(Extent times, TimeGrain grain, guint most, CalendarTick ticks[CALENDAR_MAX_TICKS])
{
    const CalendarStep *step = steps;
    while (step->grain > grain || step_from(step, times.low - 1, (int)most + 1) <= times.high)
        step++;
    TimeGrain shown = step->grain == GRAIN_QUARTER && grain != GRAIN_QUARTER ? GRAIN_MONTH : step->grain;
    guint count = 0;
    for (; step_from(step, times.low - 1, (int)count + 1) <= times.high; count++)
        ticks[count] = calendar_tick(step_from(step, times.low - 1, (int)count + 1), shown);
    return count;
}
