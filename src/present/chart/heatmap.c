/* Draws a measure by two dimensions as a grid of shaded cells. */
#include "base/array.h"
#include "present/chart/axis.h"

#define SHADES 6 /* the style sheet has as many */
#define MOST_NAMED_COLUMNS 16
#define NAME_ROOM 130 /* pixels that the rows' names may take */

enum { CELL_HEIGHT = 26, LOW_CELL_HEIGHT = 20, MANY_ROWS = 14 };

/* With values on both sides of zero, or only below it, the shade is the distance from zero. */
static int
shade_of(Extent extent, double value)
{
    double share = extent.low < 0 || extent.low == extent.high
                       ? fabs(value) / extent_reach(extent)
                       : (value - extent.low) / (extent.high - extent.low);
    return share > 0 ? MIN((int)(share * SHADES), SHADES - 1) : 0;
}

static void
add_key(json_object *panel, const Format *format, Extent extent)
{
    json_object *key = json_add_object(panel, "key");
    double reach = extent_reach(extent);
    g_autofree char *low = draw_brief(format, extent, extent.low < 0 ? -reach : extent.low);
    g_autofree char *high = draw_brief(format, extent, extent.low < 0 ? reach : extent.high);
    json_set_string(key, "low", low);
    json_set_string(key, "high", high);
    json_object *shades = json_add_array(key, "shades");
    for (int i = extent.low < 0 ? -SHADES : 0; i < SHADES; i++) {
        g_autofree char *style = g_strdup_printf("shade-%d%s", i < 0 ? -1 - i : i, i < 0 ? " falls" : "");
        json_push_string(shades, style);
    }
}

/* Names that do not fit above their columns stand upright. */
static void
add_column_names(json_object *panel, const Plot *plot, guint columns)
{
    json_object *names = json_add_array(panel, "column_names");
    int widest = 0;
    for (guint i = 0; i < columns; i++) {
        json_push_string(names, plot_position(plot, i)->text);
        widest = MAX(widest, draw_text_width(plot_position(plot, i)->text));
    }
    const char *room = axis_room_for(panel, 1.0 / columns, MIN(widest, NAME_ROOM) * 3 / 4);
    json_set_string(panel, "names_lie", room != NULL ? room : "never");
}

/* The class of the cells' values, or NULL if they fit at no width. */
static const char *
room_for_values(json_object *panel, const GPtrArray *all_series, guint columns, Extent extent)
{
    int widest = 0;
    FOR_EACH (const Series, series, all_series) {
        for (guint i = 0; i < columns; i++) {
            g_autofree char *text = draw_brief(&series->measure->shown.format, extent, series->values[i]);
            widest = MAX(widest, isnan(series->values[i]) ? 0 : draw_text_width(text));
        }
    }
    return axis_room_for(panel, 1.0 / columns, widest + 2);
}

static void
add_cell(json_object *row, const Plot *plot, const Series *series, guint column, guint columns, Extent extent,
         const char *room)
{
    double value = series->values[column];
    gboolean is_empty = isnan(value) || series->rows[column] < 0;
    g_autofree char *shade =
        is_empty ? g_strdup("blank")
                 : g_strdup_printf("shade-%d%s", shade_of(extent, value), value < 0 ? " falls" : "");
    json_object *cell = draw_series_mark(row, plot, series, column);
    json_set_string(cell, "style", shade);
    draw_box(cell, (Extent){ (double)column / columns, (column + 1.0) / columns }, (Extent){ 0, 1 });
    if (room == NULL || is_empty)
        return;
    g_autofree char *style = g_strdup_printf("middle %s %s", shade, room);
    g_autofree char *text = draw_brief(&series->measure->shown.format, extent, value);
    draw_label(row, style, (column + 0.5) / columns, 0.5, text);
}

void
draw_heatmap(json_object *view, const Plot *plot)
{
    draw_heading(view, plot);
    const GPtrArray *all_series = plot->panels->pdata[0];
    guint columns = plot->form.along ? plot->positions->len : MIN(plot->positions->len, MOST_NAMED_COLUMNS);
    if (columns < plot->positions->len)
        draw_note(view, "Only the first %u of %u columns are drawn.", columns, plot->positions->len);

    json_object *panel = draw_panel(view, LAYOUT_ROWS, 0);
    FOR_EACH (const Series, series, all_series) {
        draw_row(panel, series->name, all_series->len > MANY_ROWS ? LOW_CELL_HEIGHT : CELL_HEIGHT);
        draw_make_room(panel, "left", MIN(draw_text_width(series->name), NAME_ROOM));
    }
    if (plot->form.along)
        axis_positions(panel, plot, TRUE);
    else
        add_column_names(panel, plot, columns);

    Extent extent = panel_extent(all_series, columns, FALSE);
    if (extent.low <= extent.high)
        add_key(panel, &sheet_measure(plot->sheet, 0)->shown.format, extent);
    const char *room = room_for_values(panel, all_series, columns, extent);
    for (guint i = 0; i < all_series->len; i++) {
        for (guint column = 0; column < columns; column++)
            add_cell(json_at(json_get(panel, "rows"), i), plot, all_series->pdata[i], column, columns, extent,
                     room);
    }
}
