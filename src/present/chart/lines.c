/* Draws line charts over time. */
#include "base/array.h"
#include "present/chart/draw.h"

#define PATH_WIDTH 1000 /* the template stretches it to the panel's */
#define MOST_DOTTED 31  /* a longer line has dots only where a value stands alone */
#define MOST_TIPS 120

static double
time_at(const Plot *plot, guint position)
{
    return plot->across->values[plot_row(plot, position)];
}

/* From 0 to 1. */
static double
place_of(const Plot *plot, double time)
{
    Extent extent = plot->across->extent;
    return (time - extent.low) / (extent.high - extent.low);
}

/*
 * A tick shows its year or day where that changes. A narrow chart hides the minor ticks, so it gets that on
 * the next major one.
 */
static void
add_time_axis(json_object *panel, const Plot *plot)
{
    CalendarTick found[CALENDAR_MAX_TICKS];
    guint count =
        calendar_ticks(plot->across->extent.low, plot->across->extent.high, plot->across->grain, found);
    json_object *ticks = json_add_array(panel, "x_ticks");
    for (guint i = 0; i < count; i++) {
        json_object *tick = json_push_object(ticks);
        gboolean minor = count > 4 && i % 2 == 1;
        draw_set(tick, "at", "%.4g", 100 * place_of(plot, found[i].time));
        json_set_string(tick, "text", found[i].text);
        json_set_bool(tick, "minor", minor);
        if (i == 0 || !g_str_equal(found[i].context, found[i - 1].context))
            json_set_string(tick, "context", found[i].context);
        else if (count > 4 && !minor && !g_str_equal(found[i].context, found[i - 2].context))
            json_set_string(tick, "late_context", found[i].context);
    }
    draw_make_room(panel, "right", "000");
}

static gboolean
has_value(const Series *series, guint position, guint positions)
{
    return position < positions && !isnan(series_value(series, position));
}

static void
add_line(json_object *panel, const Plot *plot, const Series *series, const Scale *scale, guint positions)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) dots = g_string_new(NULL);
    for (guint i = 0; i < positions; i++) {
        if (!has_value(series, i, positions))
            continue;
        double x = round(10 * PATH_WIDTH * place_of(plot, time_at(plot, i))) / 10;
        double y = round(10 * draw_y(panel, scale, series_value(series, i))) / 10;
        gboolean continues = i > 0 && has_value(series, i - 1, positions);
        g_string_append_printf(path, "%c%g %g", continues ? ' ' : 'M', x, y);
        if (positions <= MOST_DOTTED || (!continues && !has_value(series, i + 1, positions)))
            g_string_append_printf(dots, "M%g %gh.01", x, y);
    }
    json_object *line = json_push_object(json_get(panel, "lines"));
    json_set_string(line, "path", path->str);
    json_set_string(line, "dots", dots->str);
}

/*
 * Divides the panel into strips, each with a tooltip of the values at the time in its middle. If there are
 * many times, only some get one.
 */
static void
add_tips(json_object *panel, const Plot *plot, const GPtrArray *all_series, guint positions)
{
    json_object *strips = json_add_array(panel, "strips");
    guint count = MIN(positions, MOST_TIPS);
    double start = 0;
    for (guint i = 0; i < count; i++) {
        guint position = i * (positions - 1) / (count - 1);
        guint next = MIN(i + 1, count - 1) * (positions - 1) / (count - 1);
        double end = 100 * place_of(plot, (time_at(plot, position) + time_at(plot, next)) / 2);
        g_autoptr(GString) tip = g_string_new(variable_text(plot->across, plot_row(plot, position)));
        FOR_EACH (const Series, series, all_series)
            g_string_append_printf(tip, "\n%s: %s", series->name, series_text(series, position));
        json_object *strip = json_push_object(strips);
        draw_set(strip, "x", "%.4g", start);
        draw_set(strip, "width", "%.3g", end - start);
        json_set_string(strip, "tip", tip->str);
        start = end;
    }
}

void
draw_lines(json_object *view, const Plot *plot)
{
    draw_heading(view, plot);
    guint positions = plot->positions->len;
    if (isnan(time_at(plot, positions - 1))) {
        positions--;
        draw_note(view, "Rows with no %s are not drawn.", plot->across->name);
    }
    gint64 margin = 0;
    for (guint i = 0; i < plot->panels->len; i++) {
        const GPtrArray *all_series = plot->panels->pdata[i];
        json_object *panel =
            draw_plot_panel(view, plot, i, PANEL_HEIGHT * (plot->panels->len > 1 ? 2 : 3) / 3);
        Scale scale = panel_scale(all_series, positions, FALSE);
        draw_y_axis(panel, &scale);
        add_time_axis(panel, plot);
        json_add_array(panel, "lines");
        FOR_EACH (const Series, series, all_series)
            add_line(panel, plot, series, &scale, positions);
        add_tips(panel, plot, all_series, positions);
        margin = MAX(margin, json_get_int(panel, "left"));
    }
    /* So that a time lies at the same place in every panel. */
    for (guint i = 0; i < plot->panels->len; i++)
        json_set_int(json_at(json_get(view, "panels"), i), "left", margin);
}
