/* Dates as people write them, with or without a time: 14/3/25, March 14th, 2025, 2025-03-14T09:30Z. */
#pragma once

#include <glib.h>

#define STAMP_TEXT_SIZE sizeof "2025-03-14 09:30:00.123456789"

typedef struct {
    int year, month, day;      /* going by the day first, where the order is open */
    gboolean fits_day_first;   /* both hold where the text itself says which is which */
    gboolean fits_month_first; /* see stamp_swap() */
    gboolean is_open;          /* two numbers before a year, so that the order matters */
    gboolean is_dotted;        /* as in 3.4.2025 */
    gboolean is_month;         /* it has no day, and stands for the first */
    gboolean has_short_year;
    int second;        /* of the day */
    char fraction[10]; /* of the second, as digits */
    gboolean has_offset;
    int offset; /* seconds ahead of UTC */
} Stamp;

gboolean stamp_read(const char *text, Stamp *stamp);

/* Reads an open one with the month first. */
void stamp_swap(Stamp *stamp);

/* From a spreadsheet's count of days since 1900 or 1904, whose fraction is the time. */
gboolean stamp_of_serial(double serial, gboolean from_1904, Stamp *stamp);

/* From a number such as 20250314. */
gboolean stamp_of_digits(double number, Stamp *stamp);

/* Whether it says more than a day. */
gboolean stamp_has_time(const Stamp *stamp);

/* As ISO text; in UTC if it has an offset. */
void stamp_format(const Stamp *stamp, gboolean with_time, char text[STAMP_TEXT_SIZE]);
