/* What the parts of a sentence share. Strings live in the `arena`. Only this folder includes it. */
#pragma once

#include "pipeline/answer/sentence.h"
#include "present/table.h"

/* From 2 to 6 is not worth calling 200%. */
#define SMALLEST_COUNT_BASE 20

/* A stretch of time that a figure is of. */
typedef struct {
    const char *words; /* " last month", " in 2025"; or "" */
    DayRange days;
} Stretch;

typedef struct {
    const char *name;    /* "revenue", "number of orders" */
    const char *counted; /* "orders", if it is a count of those; else NULL */
    gboolean grows;      /* it is a sum or a count, and so smaller for part of a period */
    const char *if_null; /* why it may have no value, where that is known; else NULL */
    gboolean is_share_of_all;
    gboolean is_within; /* a dimension, each of whose values has its own limit */
} Measured;

typedef struct {
    Arena *arena;
    const char *question;
    const Rows *rows;
    const Display *display;
    gboolean is_tied;
    Measured *subjects; /* one for each column */
    const char *things; /* what the rows are: "countries", or "rows" */
    const char *scope;  /* the filter in brief, such as " (Germany)"; or "" */

    int sorted_by; /* a column, or -1 */
    gboolean descending;
    gboolean is_from_top; /* only a limit or a cut left rows out, and those sort after these */

    gboolean picks_groups; /* by a test of a measure */
    guint limit_within;    /* each value of a dimension has this many rows, and ties; or 0 */

    Day today;
    int fiscal_start;
    Stretch period, baseline;
    Baseline step; /* how far back each period of a series looks */
    DayRange data; /* the first and last days that the data is known to have; else open */
} Telling;

Telling telling_of(Arena *arena, const Outcome *outcome);

/* Words */

G_GNUC_PRINTF(2, 3) const char *tell(const Telling *telling, const char *format, ...);
const char *tell_capital(const Telling *telling, const char *words);
const char *tell_count(const Telling *telling, gsize count);

/* "is", "are", "was" or "were", for the column's subject. */
const char *tell_is(const Telling *telling, guint column, gboolean is_past);

/* Whether the column's subject is a plural, as "units sold" is. */
gboolean tell_is_plural(const Telling *telling, guint column);

/* What follows the column's subject, to say that its rows are filtered. */
const char *tell_scope(const Telling *telling, guint column);

/* The subject with the scope, and with an article if it needs one: "the number of orders (Germany)". */
const char *tell_subject(const Telling *telling, guint column);

const char *tell_cell(const Telling *telling, gsize row, guint column);
const char *tell_number(const Telling *telling, guint column, const Decimal *number);
const char *tell_percent(const Telling *telling, double percent);

/* A row by its dimensions, leaving out the column `skipped`, which may be -1: "Germany", "rating 5". */
const char *tell_row_name(const Telling *telling, gsize row, int skipped);

/* Time */

gboolean telling_is_past(const Telling *telling);

/* The period's words, with "so far" if it is not over. */
const char *tell_when(const Telling *telling);

/* Why `days` are not all there, as "is not over yet"; NULL if they are, for all that is known. */
const char *tell_shortfall(const Telling *telling, DayRange days);

/* The kinds of sentence. Each gives NULL if the result is not of its shape. */

/* "up 12.5%", or by how much if the base is too small for a percentage to mean much; or "unchanged". */
const char *tell_difference(const Telling *telling, guint column, const Decimal *now, const Decimal *before);

/* Why the period and its baseline are not like for like, as a sentence; or NULL. */
const char *tell_unfairness(const Telling *telling, guint column);

/* A measure against its baseline. */
const char *tell_comparison(const Telling *telling, guint column, const Decimal *now, const Decimal *before);

/* The same over groups, with those that moved most. */
const char *tell_movers(const Telling *telling, guint column);

const char *tell_ranking(const Telling *telling, guint column);

/* The same for the groups of a result that also has periods, each summed over all of those. */
const char *tell_overall_leader(const Telling *telling, guint column, guint time);

const char *tell_trend(const Telling *telling, guint column);
