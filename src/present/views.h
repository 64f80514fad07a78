/* The ways to show a result. A view is a ChartKind, or one of those below. */
#pragma once

#include "present/chart/chart.h"

enum { VIEW_BEST = -1, VIEW_TABLE = CHART_KINDS, VIEW_PIVOT, VIEWS };

/* VIEW_BEST for NULL, and for what is no view's name. */
int view_named(const char *name);

/* "pie" for a URL or an answer's `view`, and "Pie" for a button. */
const char *view_name(int view);
const char *view_label(int view);
