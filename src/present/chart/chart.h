/*
 * Charts of a result: any object with `columns`, `rows` and perhaps `truncated` in the API's form, such as
 * an answer. A page links static/chart.css, and draws a view as SVG with
 *
 *     <?cs with:chart = … ?><?cs include:"pages/chart.cs" ?><?cs /with ?>
 *
 * The chart fills its parent's width. It holds no ids, so a page may have many. If the page sets the view's
 * `drill` to a URL with a query, each mark links to that with "&row=N", and perhaps "&column=M".
 */
#pragma once

#include "base/json.h"

typedef enum {
    CHART_NUMBER,
    CHART_LINE,
    CHART_COMPARE, /* a line against its earlier period */
    CHART_BAR,
    CHART_GROUPED,
    CHART_STACKED,
    CHART_PIE,
    CHART_HISTOGRAM,
    CHART_HEATMAP,
    CHART_WATERFALL,
    CHART_SCATTER,
    CHART_KINDS
} ChartKind;

/* Indexed by ChartKind, and ending with NULL: "grouped" for a URL, "Grouped bars" for a button. */
extern const char *const chart_kind_names[], *const chart_kind_labels[];

/* Fills `kinds` with those that fit `result`, best first, and gives their number: 0 if no chart helps. */
guint chart_kinds(json_object *result, ChartKind kinds[CHART_KINDS]);

/* What the template needs, for the caller to free; or NULL if `kind` does not fit. Its `kind` is the name. */
json_object *chart_view(json_object *result, ChartKind kind);
