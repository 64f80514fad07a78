/* Counts of what a column's cells look like, from which its kind is chosen. */
#pragma once

#include "sheets/values/figure.h"

typedef struct {
    guint64 placeholders;
    guint64 values; /* all other cells that are not empty */

    guint64 figures;
    guint64 only_by[BY_EITHER]; /* figures that fit just one decimal mark */
    guint64 open_figures;       /* those that fit both, and differ, as 1,234 does */
    guint64 open_commas;        /* of them, those with a comma */
    guint64 codes, dressed;     /* see Figure; dressed is not bare */
    guint64 percents, unmarked; /* with a percent sign; and without, other than 0 */
    guint64 serials;            /* figures that may well be dates */
    gboolean has_serial_times;
    FigureSign sign; /* the first currency or unit */
    const char *unit;
    gboolean has_other_units;
    int decimals[BY_EITHER];
    double sum[BY_EITHER], part_sum[BY_EITHER]; /* the part is that since the last row of totals */
    double greatest[BY_EITHER];                 /* without regard to sign */
    double last;
    guint64 rises; /* figures greater than the one before */

    guint64 dates;
    guint64 only_day_first, only_month_first, open_dates; /* open ones fit both orders, and differ */
    guint64 open_dotted, months, times, offsets, short_years;

    guint64 flags, yeses;
} ColumnTally;

void column_tally_add(ColumnTally *tally, SheetCell cell);

/* Whether it stands for no value, as "n/a", "-" and "#DIV/0!" do. */
gboolean cell_is_placeholder(const char *text);

/* 1 for "yes", "Y" or "true", 0 for their opposites, and else -1. */
int cell_flag(const char *text);

/* Whether a number is a spreadsheet's count of days for a date from 1927 to 2099. */
gboolean number_is_likely_serial(double number);
