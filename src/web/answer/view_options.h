/*
 * How a reader has chosen to look at a result: its chart, order and page. They are in the URL, so no script
 * is needed.
 */
#pragma once

#include "web/request.h"

#define VIEW_OPTIONS_ALL_ROWS 0

typedef struct {
    const char *link;   /* the URL, with a query, that the choices are added to; NULL offers none */
    const char *anchor; /* the id of the element that shows the result */
    const char *drill;  /* the URL, with a query, that a mark or a row adds "&row=N" to; NULL offers none */
    int chart;  /* a view of present/views.h; with VIEW_BEST, the answer's own `view` or else the best */
    guint sort; /* a column counted from 1, or 0 for the query's own order */
    gboolean descending;
    gboolean swaps; /* a pivot's rows and columns */
    guint page;     /* from 1, or VIEW_OPTIONS_ALL_ROWS */
} ViewOptions;

#define VIEW_OPTIONS_FIRST ((ViewOptions){ .chart = -1, .page = 1 })

/* The choices in the request's query. One that makes no sense is left as in VIEW_OPTIONS_FIRST. */
ViewOptions view_options_read(const Request *request);

/* Sets `key` to the URL that shows the result with these options, if they have a `link`. */
void view_options_set_link(json_object *object, const char *key, const ViewOptions *view_options);
