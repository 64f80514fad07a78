/* Days, and periods that stay relative to today until a Clock fixes them. Weeks start on Monday. */
#pragma once

#include <glib.h>

/* Lengths of time. Those from a day up are also the grains that dates are grouped by. */
typedef enum {
    UNIT_SECOND,
    UNIT_MINUTE,
    UNIT_HOUR,
    UNIT_DAY,
    UNIT_WEEK,
    UNIT_MONTH,
    UNIT_QUARTER,
    UNIT_YEAR,
} TimeUnit;

/* Weekdays run from 1 for Monday to 7. */
typedef enum { PART_HOUR, PART_WEEKDAY, PART_DAY, PART_MONTH, PART_QUARTER, PART_YEAR } DatePart;

/* "second" to "year", and "hour", "weekday", "day", "month", "quarter", "year". Each ends with NULL. */
extern const char *const time_unit_names[];
extern const char *const date_part_names[];

/* "January" to "December", and "Monday" to "Sunday". Each ends with NULL. */
extern const char *const month_names[];
extern const char *const weekday_names[];

/* For months and longer units it is the average. */
gint64 time_unit_seconds(TimeUnit unit);

/* 0 for a unit shorter than a month. */
int time_unit_months(TimeUnit unit);

/* Counted as GDate does, from 1 for the first of January in the year 1. 0 is no day. */
typedef guint32 Day;

#define DAY_OF_EPOCH 719163 /* 1970-01-01 */
#define DAY_TEXT_SIZE sizeof "2025-03-31"

/* 0 if there is no such day. */
Day day_of(int year, int month, int day);

/* The day that ISO text such as "2025-03-31 12:00" starts with, or 0. */
Day day_parse(const char *text);

GDate day_date(Day day);
int day_year(Day day);
int day_month(Day day);

/* Writes "2025-03-31", and returns `text`. */
const char *day_format(Day day, char text[DAY_TEXT_SIZE]);

/* `count` may be negative. The result stays within the years 1 to 9999. */
Day day_add(Day day, TimeUnit unit, int count);

/* The first day of the week, month, quarter or year that holds `day`. */
Day day_start_of(Day day, TimeUnit unit);

/* What "today" and a day's bounds are for one question. */
typedef struct {
    Day today;
    GTimeZone *zone;  /* borrowed; NULL is UTC */
    int fiscal_start; /* the month in which the fiscal year starts; 0 is January too */
} Clock;

Clock clock_now(GTimeZone *zone, int fiscal_start);

/* The day in the clock's zone, that many seconds after 1970. */
Day clock_day_at(const Clock *clock, gint64 moment);

/* Seconds from 1970 to the start of `day` in the clock's zone. */
gint64 clock_day_start(const Clock *clock, Day day);

/* Seconds by which the zone is ahead of UTC at that moment. */
int clock_offset(const Clock *clock, gint64 moment);

typedef enum {
    PERIOD_NONE,
    PERIOD_FIXED,    /* `count` units from `start` */
    PERIOD_CALENDAR, /* `count` whole units, from `offset` units after the one that holds today */
    PERIOD_ROLLING,  /* from today to `offset` units later, or earlier if that is negative; both included */
    PERIOD_YEARLY,   /* `count` units from a `month` and `day`, `offset` years after this one */
    PERIOD_LATEST,   /* the same, the last time that it began; with an `offset` of -1, that it ended */
} PeriodKind;

/* Which days are meant, given those that the rest of a Period names. */
typedef enum { SIDE_WITHIN, SIDE_SINCE, SIDE_AFTER, SIDE_BEFORE, SIDE_UNTIL } PeriodSide;

typedef struct {
    PeriodKind kind;
    PeriodSide side;
    TimeUnit unit;
    int count;
    int offset;
    Day start;
    int month, day;
    gboolean to_date; /* it ends as far into its last unit as today is into its own */
    gboolean fiscal;  /* its quarters and years are the fiscal ones */
} Period;

/* Either end may be 0, which leaves it open. */
typedef struct {
    Day from;
    Day until; /* the first day after it */
} DayRange;

DayRange period_days(const Period *period, const Clock *clock);

/* The same days, in the longest unit that fits them. */
Period period_of_days(DayRange days);

/* Whether its days depend on today. */
gboolean period_is_relative(const Period *period);

/* The same stretch, `count` units earlier. It stays relative where it can. */
Period period_earlier(const Period *period, TimeUnit unit, int count, const Clock *clock);

DayRange day_range_add(DayRange days, TimeUnit unit, int count);
