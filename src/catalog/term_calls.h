/*
 * Functions that only a term's SQL has. No engine knows them: the compiler works them out.
 *
 *   MEDIAN(value)   PERCENTILE(value, 90)
 *   DATED(measure, column)        periods go by that column
 *   EARLIER(measure, '1 month')   its value that long before
 *   ALL_ROWS(measure)             with deleted and test rows
 *   CUMULATIVE(measure, 'all time' | '7 days' | 'month to date', 'last day' | 'first day')
 */
#pragma once

#include "base/calendar.h"
#include "sql/tree/tree.h"

/* For a model that is shown such a term. */
#define TERM_CALLS_ADVICE                                                                                    \
    "(The database lacks CUMULATIVE, EARLIER, DATED, ALL_ROWS, MEDIAN and PERCENTILE: write out what they "  \
    "say.) "

typedef enum {
    REACH_OWN_PERIOD,
    REACH_ALL_TIME,
    REACH_WINDOW,  /* the `count` units that end on a day */
    REACH_TO_DATE, /* from the start of the `unit` that holds that day */
} SpanReach;

/* Which rows an aggregate takes for a period. All zeros: just the period's own. */
struct TermSpan {
    SpanReach reach;
    TimeUnit unit;
    int count;
    gboolean ends_on_first_day; /* of the period; otherwise on its last */
    TimeUnit shift_unit;
    int shift; /* that many units earlier */
    gboolean all_rows;
};

/* Whether it is one of the calls that enclose a measure. */
gboolean term_call_encloses(const Expr *expr);

/* Adds what such a call says to `span`, which holds that of the calls around it. Returns a fault, or NULL. */
const char *term_call_read(const Expr *call, struct TermSpan *span);

/* 50 for MEDIAN, and from 0 to 100 for PERCENTILE. -1 for a faulty call and any other expression. */
int term_call_percentile(const Expr *expr);

/* What is wrong with the first faulty call in a fragment; or NULL. */
const char *term_calls_fault(const SqlTree *tree);

/* SQL that an engine takes if it takes all that the calls enclose. It means something else. */
char *term_calls_strip(const Schema *schema, const char *sql);

/* Whether the SQL has any of them, so that it cannot be copied into a query. */
gboolean term_calls_occur(const Schema *schema, const char *sql);
