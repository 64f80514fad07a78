/* Which kinds of chart suit a result, and how each would lay it out. */
#pragma once

#include "present/chart/chart.h"
#include "present/chart/plot.h"

/* 0 if the kind does not fit, and more the better it suits. */
int chart_merit(const Sheet *sheet, ChartKind kind);

/* For a kind that fits, and that draws a Plot. */
PlotForm chart_form(const Sheet *sheet, ChartKind kind);

/* Whether the rows are the bands of a histogram already. */
gboolean chart_has_bands(const Sheet *sheet);
