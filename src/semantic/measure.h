/* Takes a query's measures apart into plain aggregates, each of which is computed at its own table. */
#pragma once

#include "semantic/query.h"

/* What is done with an aggregate once all groups have their value. */
typedef enum { SPREAD_NONE, SPREAD_TOTAL, SPREAD_RUNNING } MeasureSpread;

/* One aggregate over one table, with all that the formulas around it said. */
struct Measure {
    const Formula *aggregate; /* its table is NULL where another query's rows are aggregated */
    const Formula *filter;    /* its own, beside the query's; or NULL */
    const Formula *time;      /* or NULL for the query's */
    gboolean earlier;         /* it is of the query's baseline */
    int lookback;             /* periods before the query's own that a moving average needs */
    MeasureSpread spread;
    List within;      /* for SPREAD_TOTAL: the dimensions that keep their own total */
    const char *name; /* for its column in a WITH query */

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
 * The same formula with only aggregates that carry a `measure`, arithmetic, conditions and OP_MOVING_AVERAGE
 * at the level of groups. Adds what it finds to `measures`.
 */
const Formula *measures_lower(Measures *measures, const Formula *formula);

/* Whether the values of any groups add up to the value of them all, as those of a sum do. */
gboolean measure_is_additive(QueryContext *context, const Formula *formula);

/* The Tables that its aggregates are over, each once. */
List measure_tables(QueryContext *context, const Formula *formula);

/* Whether no rows at all come to 0, as for a count, and not to NULL, as for an average. */
gboolean measure_is_zero_for_no_rows(QueryContext *context, const Formula *formula);
