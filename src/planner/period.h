/* Stretches of time, as questions name them. */
#pragma once

#include "planner/question.h"

typedef enum { GRAIN_NONE, GRAIN_DAY, GRAIN_WEEK, GRAIN_MONTH, GRAIN_QUARTER, GRAIN_YEAR } Grain;

/* Days are GDate's Julian ones; 0 leaves that side open. */
typedef struct {
    guint32 from;
    guint32 until;     /* the first day after it */
    gboolean relative; /* worked out from today */
} Period;

#define PERIOD_RECENT_DAYS 30

/* "day", "week" and so on. */
const char *grain_name(Grain grain);

/* Reads the longest period that starts at word `at`. Returns the word after it, or 0 if there is none. */
guint period_read(const Question *question, guint at, const GDate *today, Period *period);

/* From `days` before today, and up to its end. */
Period period_of_last_days(const GDate *today, guint days);

/* Whether it starts and ends with a calendar year. */
gboolean period_is_whole_years(const Period *period);

guint day_year(guint32 day);

/* Appends 2025-03-31. */
void day_append(GString *out, guint32 day);
