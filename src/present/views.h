/* The ways to show a result. A view is a ChartKind, or one of those below. */
#pragma once

#include "present/chart/chart.h"

enum { VIEW_BEST = -1, VIEW_TABLE = CHART_KINDS, VIEW_PIVOT, VIEWS };

/* VIEW_BEST for NULL, and for what is no view's name. */
int view_named(const char *name);

/* "pie" for a URL or an answer's `view`, and "Pie" for a button. */
const char *view_name(int view);
const char *view_label(int view);

/* "a pie chart", and for when it does not fit, "one figure that adds up, in a few groups". */
const char *view_in_words(int view);
const char *view_needs(int view);

/* Fills `views` with those that fit an answer, the best first, and gives their number. A table always does.
 */
guint views_fitting(json_object *answer, int views[VIEWS]);
