/*
 * Charts for mail, as sizes for the cells of an HTML table. Mail clients drop SVG and may hold back images,
 * but they all draw a coloured cell. Each chart is of a result's first measure, and starts at zero.
 */
#pragma once

#include "present/display.h"

/*
 * For a measure by one period of time, a column for each of the latest periods, whether it has a row or not:
 * {heading, first, last, peak, columns: [{height}]}. A period whose figure is unknown has no
 * `height`. NULL if the result is of another shape, or has negative figures. The caller frees it.
 */
json_object *mail_chart_trend(const Display *display, json_object *rows);

/*
 * Gives each of a digest's table's rows a `bar`, {before, width, after, is_negative}, in percent, and the
 * table the `bar_heading`. `rows` are the result's rows that it shows. It does nothing where bars would not
 * help.
 */
void mail_chart_add_bars(json_object *table, const Display *display, json_object *rows);

/* Whether the rows are by one period of time, with the earliest first. */
gboolean mail_chart_runs_forward(const Display *display, json_object *rows);
