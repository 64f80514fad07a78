/* Draws bars for names. They lie flat, so that names of any length can be written beside them. */
#include "base/array.h"
#include "present/chart/draw.h"

#define MOST_BARS 48 /* in a panel */
#define BARS_WHEN_CUT 24
#define LEAST_WIDTH 0.003 /* so that a small value still shows beside a huge one */

enum { LONE_BAR = 20, GROUPED_BAR = 14, GAP = 8 }; /* pixels */

typedef struct {
    json_object *panel;
    const Plot *plot;
    const GPtrArray *all_series;
    Extent extent; /* with zero */
    int height;    /* of a row */
} Bars;

static double
place_of(const Bars *bars, double value)
{
    double span = bars->extent.high - bars->extent.low;
    return span > 0 ? (value - bars->extent.low) / span : 0;
}

static json_object *
add_bar(const Bars *bars, json_object *row, const Series *series, guint position, double base, Extent down)
{
    double value = series->values[position];
    double start = place_of(bars, fmin(base, base + value));
    double end = place_of(bars, fmax(base, base + value));
    json_object *mark = draw_series_mark(row, bars->plot, series, position);
    draw_box(mark, (Extent){ start, fmax(end, start + LEAST_WIDTH) },
             (Extent){ down.low / bars->height, down.high / bars->height });
    return mark;
}

/* `aside` is a share or a growth that follows the value, or NULL. */
static void
add_value(const Bars *bars, json_object *row, const Series *series, double value, double end, double y,
          const char *aside)
{
    g_autofree char *text = draw_brief(&series->measure->shown.format, bars->extent, value);
    json_object *label = draw_label(row, "after", place_of(bars, fmax(end, 0)), y / bars->height, text);
    json_set_string(label, "aside", aside);
    draw_make_room(bars->panel, "right", draw_text_width(text) + (aside ? GAP + draw_text_width(aside) : 0));
}

static const char *
aside_of(const Bars *bars, const Series *series, guint position)
{
    const Variable *aside = sheet_companion(bars->plot->sheet, series->measure, USE_SHARE);
    if (aside == NULL)
        aside = sheet_companion(bars->plot->sheet, series->measure, USE_GROWTH);
    int row = series->rows[position];
    return aside == NULL || row < 0 || isnan(aside->values[row]) ? NULL : variable_text(aside, (guint)row);
}

static void
add_group(const Bars *bars, json_object *row, guint position, int thickness)
{
    double top = GAP / 2.0;
    FOR_EACH (const Series, series, bars->all_series) {
        double value = series->values[position];
        if (series->rows[position] >= 0 && !isnan(value))
            add_bar(bars, row, series, position, 0, (Extent){ top, top + thickness });
        if (series->rows[position] >= 0 || !isnan(value))
            add_value(bars, row, series, value, value, top + thickness / 2.0,
                      aside_of(bars, series, position));
        top += thickness + 1;
    }
}

static void
add_stack(const Bars *bars, json_object *row, guint position)
{
    Extent down = { GAP / 2.0, GAP / 2.0 + LONE_BAR };
    double reached[2] = { 0, 0 }; /* above and below zero */
    FOR_EACH (const Series, series, bars->all_series) {
        double value = series->values[position];
        if (isnan(value) || value == 0)
            continue;
        draw_tip_total(add_bar(bars, row, series, position, reached[value < 0], down), bars->all_series,
                       position);
        reached[value < 0] += value;
    }
    add_value(bars, row, bars->all_series->pdata[0], reached[0] + reached[1], reached[0],
              (down.low + down.high) / 2, NULL);
}

static void
fill_panel(Bars *bars, guint positions, gboolean stacked)
{
    int count = stacked ? 1 : (int)bars->all_series->len;
    int thickness = count > 1 ? GROUPED_BAR : LONE_BAR;
    bars->height = count * (thickness + 1) - 1 + GAP + (count > 1 ? GAP / 2 : 0);
    bars->extent = panel_extent(bars->all_series, positions, stacked);
    extent_add(&bars->extent, 0);
    for (guint position = 0; position < positions; position++) {
        json_object *row = draw_row(bars->panel, plot_position(bars->plot, position)->text, bars->height);
        if (bars->extent.low < 0)
            draw_place(draw_add(row, "rules"), "x", place_of(bars, 0));
        if (stacked)
            add_stack(bars, row, position);
        else
            add_group(bars, row, position, thickness);
    }
}

void
draw_bars(json_object *view, const Plot *plot, gboolean stacked)
{
    draw_heading(view, plot);
    guint each = stacked ? 1 : ((const GPtrArray *)plot->panels->pdata[0])->len;
    each = MAX(each, plot->panels->len);
    guint positions = plot->positions->len;
    if (positions * each > MOST_BARS) {
        positions = (each > 1 ? MOST_BARS : BARS_WHEN_CUT) / each;
        draw_note(view, "Only the first %u of %u are drawn.", positions, plot->positions->len);
    }
    for (guint i = 0; i < plot->panels->len; i++) {
        Bars bars = { draw_plot_panel(view, plot, i, LAYOUT_ROWS), plot, plot->panels->pdata[i] };
        fill_panel(&bars, positions, stacked);
    }
}
