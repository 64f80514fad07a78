/* Times in a chart, as seconds since 1970 on the clock that the result shows: a zone is ignored. */
#pragma once

#include "present/chart/scale.h"

typedef enum { GRAIN_YEAR, GRAIN_QUARTER, GRAIN_MONTH, GRAIN_DAY, GRAIN_MINUTE, GRAIN_SECOND } TimeGrain;

/* Reads "2024", "2024-Q1", "2024-03", "2024-03-05" and "2024-03-05 14:30…". NAN for anything else. */
double calendar_parse(const char *text);

/* The longest kind of period that starts at `time`. */
TimeGrain calendar_grain(double time);

/* Counted from January of the year 0. */
int calendar_month(double time);

/* The start of the month that is `count` after that of `time`. */
double calendar_add_months(double time, int count);

typedef struct {
    double time;
    char text[16];
    char context[16]; /* the year or the day, which `text` leaves out */
} CalendarTick;

CalendarTick calendar_tick(double time, TimeGrain grain);

#define CALENDAR_MAX_TICKS 14

/* Fills in up to `most` round times within `times`, no finer than `grain`, and gives their number. */
guint calendar_ticks(Extent times, TimeGrain grain, guint most, CalendarTick ticks[CALENDAR_MAX_TICKS]);
