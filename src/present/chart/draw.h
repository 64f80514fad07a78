/*
 * Fills in the view that pages/chart.cs reads. Places are shares of a drawing's width and height, so that it
 * fits any box while its text keeps its size. Margins and least heights are pixels.
 *
 * A panel is one drawing with axes, or a list of rows that each have a name and a drawing. Each drawing is a
 * layer of `rules`, `marks` and `labels`.
 */
#pragma once

#include "present/chart/plot.h"

#define PANEL_HEIGHT 220
#define LAYOUT_AXES "axes"
#define LAYOUT_ROWS "rows"
#define LAYOUT_RING "ring"

/* Each adds to `view` a `title`, and its `panels` or `numbers`. */
void draw_numbers(json_object *view, const Sheet *sheet);
void draw_lines(json_object *view, const Plot *plot);
void draw_bars(json_object *view, const Plot *plot, gboolean stacked);
void draw_columns(json_object *view, const Plot *plot, gboolean stacked);
void draw_heatmap(json_object *view, const Plot *plot);
void draw_pie(json_object *view, const Sheet *sheet);
void draw_waterfall(json_object *view, const Sheet *sheet);
void draw_steps(json_object *view, json_object *why,
                const Sheet *sheet); /* the waterfall of an answer's `why` */
void draw_scatter(json_object *view, const Sheet *sheet);
/* Counts the first measure's values in bands. */
void draw_distribution(json_object *view, const Sheet *sheet);

/* The rest is for those. */

void draw_set(json_object *object, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);
void draw_place(json_object *object, const char *key, double share);

/* Adds an object to the list under `key`, which it makes if need be. */
json_object *draw_add(json_object *object, const char *key);

/* Says under the chart what it leaves out. */
void draw_note(json_object *view, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds the title, and notes on what the plot left out. */
void draw_heading(json_object *view, const Plot *plot);

json_object *draw_panel(json_object *view, const char *layout, int height);

/* Adds the panel for number `index` of the plot's, with its legend. */
json_object *draw_plot_panel(json_object *view, const Plot *plot, guint index, const char *layout);

/* Adds a row to a panel of rows, and returns it as a layer. */
json_object *draw_row(json_object *panel, const char *name, int height);

/* Adds a mark with the colour, the tooltip and the link of one value. It has no shape yet. */
json_object *draw_series_mark(json_object *layer, const Plot *plot, const Series *series, guint position);

/* Makes a mark a rectangle. */
void draw_box(json_object *mark, Extent across, Extent down);

/* Has a mark lead to `row`, unless that is -1. `measure` is NULL if it stands for all of the row. */
void draw_link(json_object *mark, const Sheet *sheet, const Variable *measure, int row);

/* `style` is its classes in static/chart.css. */
json_object *draw_label(json_object *layer, const char *style, double x, double y, const char *text);

/* Lines of a tooltip: a series' value; the sum of a stack. */
void draw_tip_value(GString *tip, const Series *series, guint position);
void draw_tip_total(json_object *mark, const GPtrArray *panel, guint position);

/* A value beside its mark: in full if all those `among` which it stands are short. The caller frees it. */
char *draw_brief(const Format *format, Extent among, double value);

/* How far down a panel `value` lies. */
double draw_y(const Scale *scale, double value);

/* Widens the panel's margin on `side`, "left" or "right". */
void draw_make_room(json_object *panel, const char *side, int pixels);

/* About how many pixels `text` takes, erring on the wide side. */
int draw_text_width(const char *text);
