/*
 * Finds where the change of a figure lies. It compares a period with its baseline, breaks the change down by
 * each dimension that the measure reaches, and ranks those by how much one or two of their values explain.
 */
#pragma once

#include "db/rows.h"
#include "english/why.h"
#include "semantic/query.h"

#define WHY_MAX_DIMENSIONS 16
#define WHY_MAX_GROUPS 500 /* of each dimension: those that moved most. The rest count as one. */

/* One value of a dimension. */
typedef struct {
    gsize row; /* in the breakdown's rows */
    double before, now;
    double weight_before, weight_now; /* its share of the figure, or of a ratio's divisor: from 0 to 1 */
    double change;                    /* its part of the whole change, in the figure's own unit */
    double mix;                       /* of a ratio: how much of that comes from the change in its weight */
} WhyGroup;

typedef enum {
    SHAPE_SPREAD,       /* no one or two values account for much more than their size */
    SHAPE_FAINT,        /* `leaders` do, but by no more than chance might with so few rows */
    SHAPE_CONCENTRATED, /* they do, and by more */
    SHAPE_MIX,          /* a ratio moved because the values' weights did, that of the one leader most */
} WhyShape;

typedef struct {
    const Formula *dimension;
    const Query *query;
    const Rows *rows;
    List groups;  /* WhyGroup, from the one that moved most in the whole change's direction */
    List leaders; /* WhyGroup: one or two of those */
    WhyShape shape;
    double part;       /* the leaders' change, or for SHAPE_MIX all that is mix, as a fraction of the whole */
    double mix;        /* of a ratio: all that is mix, in its unit */
    double score;      /* from 0 to 1 */
    gboolean is_stage; /* it goes by a status that recent rows may not have reached yet */
} WhyBreakdown;

typedef enum {
    WHY_EXPLAINED,   /* there are `breakdowns` */
    WHY_NO_FIGURE,   /* in the period */
    WHY_NO_BASELINE, /* it has no figure */
    WHY_UNCHANGED,   /* by less than half a percent */
    WHY_NO_PARTS,    /* as for a median, or with no dimension to go by */
} WhyOutcome;

typedef struct {
    WhyOutcome outcome;
    Query totals; /* the figure, the same in the baseline, its change and its growth */
    const Formula *measure;
    const Formula *numerator, *divisor; /* of a ratio; else NULL */
    Period earlier;                     /* the baseline */
    double before, now;
    double rows; /* that were aggregated in the two periods together */
    gboolean counts_rows;
    List breakdowns;             /* WhyBreakdown, the best first */
    const WhyBreakdown *suspect; /* the one by the dimension that the question named; or NULL */
    const WhyGroup *guess;       /* the value of it that the question named; or NULL */
    guint untried;               /* dimensions that were left out for the bounds, or whose query failed */
    List assumptions;            /* char *: sentences */
} Why;

typedef struct {
    QueryContext *context;
    const WhyWording *wording;
    const Query *query; /* the figure, perhaps with a period, a baseline and groups */
    gboolean is_saved;  /* an earlier analysis made that query, so its group is not the asker's choice */

    /* Gives the rows of a query, which must outlive the Why; or NULL if it failed, or time is up. */
    const Rows *(*run)(const Query *query, gpointer data);
    gpointer data;
} WhyRequest;

/* It lives in the context's arena. NULL if the query has no one figure to compare, or that did not run. */
const Why *why_explain(const WhyRequest *request);

/* "Why did revenue change in May 2025?", for a query that has a measure and a period. */
const char *why_question(QueryContext *context, const Query *query);

/* The figure, the same in the baseline and its change, by a breakdown's dimension: `most` groups of them. */
const Query *why_breakdown_query(QueryContext *context, const Why *why, const WhyBreakdown *breakdown,
                                 guint most);
