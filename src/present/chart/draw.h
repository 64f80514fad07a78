/*
 * Fills in the view that pages/chart.cs reads. Horizontal positions are percentages, so that a panel fits any
 * width while its text keeps its size. Vertical ones are pixels.
 */
#pragma once

#include "present/chart/plot.h"

#define PANEL_HEIGHT 240

/* Each adds to `view` a `title`, and its `panels` or `numbers`. */
void draw_numbers(json_object *view, const Sheet *sheet);
void draw_bars(json_object *view, const Plot *plot);
void draw_lines(json_object *view, const Plot *plot);
void draw_scatter(json_object *view, const Sheet *sheet);

/* The rest is for those four. */

void draw_set(json_object *object, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Says under the chart what it leaves out. */
void draw_note(json_object *view, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds the title and the legend. */
void draw_heading(json_object *view, const Plot *plot);

/* Adds a panel whose marks take `height` pixels. Its `name` may be NULL. */
json_object *draw_panel(json_object *view, const char *name, int height);

/* Adds the panel for number `index` of the plot's. */
json_object *draw_plot_panel(json_object *view, const Plot *plot, guint index, int height);

void draw_x_axis(json_object *panel, const Scale *scale);
void draw_y_axis(json_object *panel, const Scale *scale);

/* How far down a panel `value` lies. */
double draw_y(json_object *panel, const Scale *scale, double value);

/* Widens the panel's margin on `side`, "left" or "right", to hold `text`. */
void draw_make_room(json_object *panel, const char *side, const char *text);

/* About how many pixels `text` takes, erring on the wide side. */
int draw_text_width(const char *text);

/* A copy, cut with "…" if it is wider than `pixels`. */
char *draw_fit_text(const char *text, int pixels);
