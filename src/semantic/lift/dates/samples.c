/* The times and days on which expressions of dates are tried. */
#include "semantic/lift/dates/scalar.h"

/* Both ends of each day around a new year in mid-week; then of each month, from a leap year on. */
double
sample_time(guint index)
{
    enum { NEW_YEAR_SAMPLES = 32 };
    static const int hours[] = { 0, 13, 7, 23 };
    gboolean is_end = index % 2 == 1;
    if (index < NEW_YEAR_SAMPLES)
        return seconds_of_day(day_of(2019, 12, 24) + index / 2) + hours[index % 4] * 3600 +
               (is_end ? 3599 : 0);
    Day month = day_add(day_of(2020, 2, 1), UNIT_MONTH, (int)(index - NEW_YEAR_SAMPLES) / 2);
    return is_end ? seconds_of_day(day_add(month, UNIT_MONTH, 1)) - 1 : seconds_of_day(month);
}

/* Steps of 41 days pass through every month and weekday. The rest are the ends of years and months. */
Day
trial_day(const Clock *clock, guint index)
{
    enum { STEPS = 18, STEP_DAYS = 41 };
    static const int after_new_year[TRIAL_DAY_COUNT - STEPS] = { -1, 0, 58, 89, 90, 273 };
    if (index < STEPS)
        return clock->today + index * STEP_DAYS;
    return day_add(day_start_of(clock->today, UNIT_YEAR), UNIT_YEAR, 1) + after_new_year[index - STEPS];
}
