/* The part of the data that one figure of an answer was computed from. */
#pragma once

#include "analysis/lookup.h"

/* A click on an answer. */
typedef struct {
    const Query *query;
    Day asked_on;       /* what "today" was for the answer. The context's zone must be the answer's too. */
    json_object *rows;  /* the answer's */
    const int *outputs; /* if other SQL gave them, as align_row() takes them; else NULL */
    gsize row;
    int column; /* of a measure; or -1 for the whole row */
} Click;

typedef struct {
    /* With no groups. Its measures give the clicked figures, or those that a share or a window is made of. */
    Query query;
    const Formula *test;  /* what the row's groups say, other than its period; NULL if it has no others */
    const Formula *grain; /* the one whose period was clicked; or NULL */
    DayRange days;        /* of that period, or else of the answer's */
    gboolean is_running;  /* a running total was clicked, so the period starts where the answer's does */
    gboolean is_period;   /* the grain has become the query's period, and not a test */
    List groups;          /* Formula: those that have one value in it */
    List marks;           /* Column: those by which the answer left rows out */
} Slice;

/* Whether the rows of its answer can be clicked. */
gboolean query_can_be_sliced(const Query *query);

/*
 * Without `is_exact`, rows that look alike are not told apart, which will do for a menu. Fails with
 * ERROR_CONFLICT rather than give a slice whose figures would differ.
 */
gboolean slice_find(const SourceLookup *lookup, const Click *click, gboolean is_exact, Slice *slice,
                    GError **error);

/* Has a query that was made of the slice leave out the same marked rows, whichever columns it names. */
Query slice_keep_marks(QueryContext *context, const Slice *slice, Query query);
