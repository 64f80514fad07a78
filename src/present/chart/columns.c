/* Draws upright bars along times or steps: side by side, stacked, or touching as a histogram's. */
#include "base/array.h"
#include "present/chart/axis.h"

#define FILLED 0.74        /* of a slot */
#define FILLED_BAND 0.96   /* likewise */
#define WIDEST_BAR 0.12    /* of the panel */
#define LEAST_HEIGHT 0.005 /* so that a small value still shows beside a huge one */

typedef struct {
    json_object *panel;
    const Plot *plot;
    const GPtrArray *all_series;
    gboolean stacked;
    Extent extent;
    Scale scale;
} Columns;

static Extent
span_of(const Columns *columns, guint position, guint series)
{
    guint side_by_side = columns->stacked ? 1 : columns->all_series->len;
    double slot = 1.0 / columns->plot->positions->len;
    double width = columns->plot->form.across->shown.format.kind == FORMAT_BIN
                       ? slot * FILLED_BAND / side_by_side
                       : fmin(slot * FILLED / side_by_side, WIDEST_BAR);
    double start = axis_place(columns->plot, position, TRUE) - width * side_by_side / 2 +
                   (columns->stacked ? 0 : width * series);
    return (Extent){ start, start + width };
}

static void
add_position(const Columns *columns, guint position)
{
    double reached[2] = { 0, 0 }; /* above and below zero */
    for (guint i = 0; i < columns->all_series->len; i++) {
        const Series *series = columns->all_series->pdata[i];
        double value = series->values[position];
        if (isnan(value) || (value == 0 && (columns->stacked || series->rows[position] < 0)))
            continue;
        double *base = &reached[value < 0];
        double top = draw_y(&columns->scale, fmax(*base, *base + value));
        double bottom = draw_y(&columns->scale, fmin(*base, *base + value));
        json_object *mark = draw_series_mark(columns->panel, columns->plot, series, position);
        draw_box(mark, span_of(columns, position, i), (Extent){ fmin(top, bottom - LEAST_HEIGHT), bottom });
        if (columns->stacked) {
            draw_tip_total(mark, columns->all_series, position);
            *base += value;
        }
    }
}

/* Writes each bar's value or each stack's total at its end, at the widths where all of them fit. */
static void
add_labels(const Columns *columns)
{
    const Series *first = columns->all_series->pdata[0];
    guint count = columns->plot->positions->len;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    int widest = 0;
    for (guint i = 0; i < count; i++) {
        double sum = panel_sum(columns->all_series, i, 1) + panel_sum(columns->all_series, i, -1);
        g_ptr_array_add(texts, draw_brief(&first->measure->shown.format, columns->extent, sum));
        widest = MAX(widest, draw_text_width(texts->pdata[i]));
    }
    const char *room = axis_room_for(columns->panel, 1.0 / count, widest + 2);
    for (guint i = 0; room != NULL && i < count; i++) {
        g_autofree char *style = g_strconcat("middle above ", room, NULL);
        double y = draw_y(&columns->scale, panel_sum(columns->all_series, i, 1));
        if (!isnan(first->values[i]))
            draw_label(columns->panel, style, axis_place(columns->plot, i, TRUE), y, texts->pdata[i]);
    }
}

void
draw_columns(json_object *view, const Plot *plot, gboolean stacked)
{
    draw_heading(view, plot);
    for (guint i = 0; i < plot->panels->len; i++) {
        Columns columns = { draw_plot_panel(view, plot, i, LAYOUT_AXES), plot, plot->panels->pdata[i],
                            stacked };
        columns.extent = panel_extent(columns.all_series, plot->positions->len, stacked);
        columns.scale = panel_scale(columns.all_series, columns.extent, TRUE);
        axis_values_down(columns.panel, &columns.scale);
        axis_positions(columns.panel, plot, TRUE);
        for (guint position = 0; position < plot->positions->len; position++)
            add_position(&columns, position);
        if (stacked || columns.all_series->len == 1)
            add_labels(&columns);
    }
    axis_align(view);
}
