/* Times in a chart, as seconds since 1970 on the clock that the result shows: a zone is ignored. */
#pragma once

#include <glib.h>

typedef enum { GRAIN_YEAR, GRAIN_QUARTER, GRAIN_MONTH, GRAIN_DAY, GRAIN_MINUTE, GRAIN_SECOND } TimeGrain;

/* Reads "2024", "2024-Q1", "2024-03", "2024-03-05" and "2024-03-05 14:30…". NAN for anything else. */
double calendar_parse(const char *text);

/* The longest kind of period that starts at `time`. */
TimeGrain calendar_grain(double time);

/* "2024", "Q1 2024", "Mar 2024", "5 Mar 2024" and so on. The caller frees it. */
char *calendar_format(double time, TimeGrain grain);

typedef struct {
    double time;
    char text[16];
    char context[16]; /* the year or the day, which `text` leaves out */
} CalendarTick;

#define CALENDAR_MAX_TICKS 8

/* Fills in round times from `low` to `high`, no finer than `grain`, and gives their number. */
guint calendar_ticks(double low, double high, TimeGrain grain, CalendarTick ticks[CALENDAR_MAX_TICKS]);
