/* Draws lines along times or steps. */
#include "base/array.h"
#include "present/chart/axis.h"

#define PATH_SIZE 1000 /* the template stretches it to the panel's width and height */
#define MOST_DOTTED 31 /* a longer line has dots only where a value stands alone */
#define MOST_MARKS 400

static gboolean
has_value(const Plot *plot, const Series *series, guint position)
{
    return position < plot->positions->len && !isnan(series->values[position]);
}

/* With `shaded`, the area between the line and zero is filled, unless the line has gaps. */
static void
add_line(json_object *panel, const Plot *plot, const Series *series, const Scale *scale, gboolean shaded)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) loose = g_string_new(NULL); /* to and from incomplete periods */
    g_autoptr(GString) area = g_string_new("M");
    g_autoptr(GString) dots = g_string_new(NULL);
    char last[2 * G_ASCII_DTOSTR_BUF_SIZE] = "";
    gboolean dotted = plot->positions->len <= MOST_DOTTED && series->hue != HUE_GREY;
    for (guint i = 0; i < plot->positions->len; i++) {
        shaded &= has_value(plot, series, i);
        if (!has_value(plot, series, i))
            continue;
        double x = round(10 * PATH_SIZE * axis_place(plot, i, FALSE)) / 10;
        double y = round(PATH_SIZE * draw_y(scale, series->values[i])) + 0.0;
        gboolean starts = i == 0 || !has_value(plot, series, i - 1);
        gboolean ends = !has_value(plot, series, i + 1);
        gboolean is_loose = !starts && series->hue != HUE_GREY &&
                            (plot_position(plot, i)->is_partial || plot_position(plot, i - 1)->is_partial);
        if (is_loose)
            g_string_append_printf(loose, "M%s %g %g", last, x, y);
        g_snprintf(last, sizeof last, "%g %g", x, y);
        g_string_append_printf(path, "%c%s", starts || is_loose ? 'M' : ' ', last);
        g_string_append_printf(area, " %s", last);
        if (dotted || (starts && ends))
            g_string_append_printf(dots, "M%sh.01", last);
    }
    json_object *line = draw_add(panel, "lines");
    json_set_int(line, "hue", series->hue);
    json_set_string(line, "path", path->str);
    json_set_string(line, "loose", loose->len > 0 ? loose->str : NULL);
    if (shaded)
        draw_set(line, "area", "%sV%.0fH0Z", area->str, PATH_SIZE * draw_y(scale, 0));
    json_set_string(line, "dots", dots->str);
}

static void
set_point(json_object *mark, const Scale *scale, double place, double value)
{
    draw_place(mark, "cx", place);
    draw_place(mark, "cy", draw_y(scale, value));
}

/* Whether a panel shows one measure, if perhaps against its earlier values. */
static gboolean
is_single(const GPtrArray *all_series)
{
    return all_series->len == 1 || ((const Series *)all_series->pdata[1])->hue == HUE_GREY;
}

/* The mark of all that the panel has at a position. */
static json_object *
add_strip(json_object *panel, const Plot *plot, const GPtrArray *all_series, guint position)
{
    if (is_single(all_series))
        return draw_series_mark(panel, plot, all_series->pdata[0], position);
    g_autoptr(GString) tip = g_string_new(plot_position(plot, position)->text);
    FOR_EACH (const Series, series, all_series)
        draw_tip_value(tip, series, position);
    json_object *strip = draw_add(panel, "marks");
    json_set_string(strip, "tip", tip->str);
    if (plot->form.split == NULL)
        draw_link(strip, plot->sheet, NULL, ((const Series *)all_series->pdata[0])->rows[position]);
    return strip;
}

/* Divides the panel into strips, each around a position. If there are many, only some get one. */
static void
add_strips(json_object *panel, const Plot *plot, const GPtrArray *all_series, const Scale *scale)
{
    const Series *first = all_series->pdata[0];
    guint last = plot->positions->len - 1;
    guint count = MIN(last + 1, MOST_MARKS);
    double start = 0;
    for (guint i = 0; i < count; i++) {
        guint position = i * last / (count - 1);
        double place = axis_place(plot, position, FALSE);
        double end = (place + axis_place(plot, MIN(i + 1, count - 1) * last / (count - 1), FALSE)) / 2;
        json_object *strip = add_strip(panel, plot, all_series, position);
        json_set_string(strip, "style", "strip");
        draw_box(strip, (Extent){ start, end }, (Extent){ 0, 1 });
        if (is_single(all_series) && has_value(plot, first, position))
            set_point(strip, scale, place, first->values[position]);
        start = end;
    }
}

static void
add_points(json_object *panel, const Plot *plot, const Series *series, const Scale *scale)
{
    for (guint i = 0; i < plot->positions->len; i++) {
        if (series->rows[i] < 0 || !has_value(plot, series, i))
            continue;
        json_object *point = draw_series_mark(panel, plot, series, i);
        draw_set(point, "style", "point hue-%d", series->hue);
        set_point(point, scale, axis_place(plot, i, FALSE), series->values[i]);
    }
}

static void
fill_panel(json_object *panel, const Plot *plot, const GPtrArray *all_series)
{
    Scale scale = panel_scale(all_series, panel_extent(all_series, plot->positions->len, FALSE), FALSE);
    axis_values_down(panel, &scale);
    axis_positions(panel, plot, FALSE);
    /* The first series lies on top. */
    for (guint i = all_series->len; i-- > 0;)
        add_line(panel, plot, all_series->pdata[i], &scale,
                 i == 0 && is_single(all_series) && scale.first <= 0 && scale.last >= 0);
    add_strips(panel, plot, all_series, &scale);
    if (is_single(all_series) || all_series->len * plot->positions->len > MOST_MARKS)
        return;
    FOR_EACH (const Series, series, all_series)
        add_points(panel, plot, series, &scale);
}

void
draw_lines(json_object *view, const Plot *plot)
{
    draw_heading(view, plot);
    for (guint i = 0; i < plot->panels->len; i++)
        fill_panel(draw_plot_panel(view, plot, i, LAYOUT_AXES), plot, plot->panels->pdata[i]);
    axis_align(view);
}
