/* Takes a query's measures apart into plain aggregates, each of which is computed at its own table. */
#pragma once

#include "semantic/query.h"

/* The window function over an aggregate's groups: the total for a share, or a running total. */
typedef enum { WINDOW_NONE, WINDOW_TOTAL, WINDOW_RUNNING } MeasureWindow;

/* One aggregate over one table, with the filter, time and window that enclosing formulas gave it. */
struct Measure {
    const Formula *aggregate; /* its table is NULL where another query's rows are aggregated */
    const Formula *filter;    /* its own, beside the query's; or NULL */
    const Formula *time;      /* or NULL for the query's */
    gboolean earlier;         /* it is of the query's baseline */
    int lookback;             /* periods before the query's own that a moving average needs */
    MeasureWindow window;
    List within;      /* for WINDOW_TOTAL: the dimensions that keep their own total */
    const char *name; /* for its column in a WITH query */
    const Term *term; /* that it is part of; or NULL */

    /* The compiler sets these. */
    struct Slot *slot;
    List marks;        /* Formula: see table_marks() */
    gboolean is_total; /* its total was computed by itself, since its groups do not add up to that */
};

typedef struct {
    QueryContext *context;
    List all;          /* Measure, each once */
    const char *fault; /* why a formula has no meaning; or NULL */
} Measures;

/*
 * Rewrites terms, shares, comparisons and the like in simpler ops. What remains is arithmetic, conditions and
 * OP_MOVING_AVERAGE over aggregates, each of which points to its Measure. Adds those to `measures`.
 */
const Formula *measures_lower(Measures *measures, const Formula *formula);

/* Whether the values of any groups add up to the value of them all, as those of a sum do. */
gboolean measure_is_additive(QueryContext *context, const Formula *formula);

/* The Tables that its aggregates are over, each once. */
List measure_tables(QueryContext *context, const Formula *formula);

/* The Formulas that its aggregates go by where a query names no time: a term's own, or else their table's. */
List measure_usual_times(QueryContext *context, const Formula *formula);

/* Whether no rows at all come to 0, as for a count, and not to NULL, as for an average. */
gboolean measure_is_zero_for_no_rows(QueryContext *context, const Formula *formula);
