/* Draws bar charts. The bars are horizontal, so that names of any length can be written horizontally too. */
#include "base/array.h"
#include "present/chart/draw.h"

#define MOST_BARS 48 /* in a panel */
#define BARS_WHEN_CUT 24
#define LONGEST_EXACT_VALUE 10 /* characters */

/* In pixels. A name that is too wide to stand beside its bars stands above them. */
enum { WIDEST_BESIDE = 112, WIDEST_ON_A_PHONE = 270, WIDEST_ABOVE = 510 };
enum { NAME_HEIGHT = 20, LONE_BAR = 18, GROUPED_BAR = 14, GAP = 10 };

typedef struct {
    guint positions;
    gboolean names_above;
    int thickness, pitch;
} Layout;

static Layout
lay_out(const Plot *plot)
{
    guint series = ((const GPtrArray *)plot->panels->pdata[0])->len;
    Layout layout = { .positions = plot->positions->len, .thickness = series > 1 ? GROUPED_BAR : LONE_BAR };
    if (layout.positions * series > MOST_BARS)
        layout.positions = (series > 1 ? MOST_BARS : BARS_WHEN_CUT) / series;
    for (guint i = 0; i < layout.positions; i++)
        layout.names_above |= draw_text_width(variable_text(plot->across, plot_row(plot, i))) > WIDEST_BESIDE;
    layout.pitch = (int)series * (layout.thickness + 1) + GAP + (layout.names_above ? NAME_HEIGHT : 0);
    return layout;
}

static char *
value_label(const Series *series, guint position)
{
    const char *exact = series_text(series, position);
    double value = series_value(series, position);
    if (isnan(value))
        return draw_fit_text(exact, WIDEST_BESIDE / 2);
    gboolean short_enough = strlen(exact) <= LONGEST_EXACT_VALUE && strlen(strchrnul(exact, '.')) <= 5;
    return short_enough ? g_strdup(exact) : number_abridge(value);
}

static void
fill_bar(json_object *bar, const Series *series, guint position, const Scale *scale)
{
    double value = series_value(series, position);
    double start = 100 * scale_place(scale, fmin(value, 0));
    double end = 100 * scale_place(scale, fmax(value, 0));
    g_autofree char *label = value_label(series, position);
    json_set_string(bar, "label", label);
    draw_set(bar, "x", "%.4g", start);
    draw_set(bar, "end", "%.4g", end);
    /* A minimum width, so that a small value still shows beside a huge one. */
    if (fabs(value) > 0)
        draw_set(bar, "width", "%.4g", fmax(end - start, 0.2));
}

static void
fill_panel(json_object *panel, const Plot *plot, const GPtrArray *all_series, const Layout *layout)
{
    Scale scale = panel_scale(all_series, layout->positions, TRUE);
    draw_x_axis(panel, &scale);
    json_set_int(panel, "thickness", layout->thickness);
    json_set_bool(panel, "names_above", layout->names_above);
    json_object *groups = json_add_array(panel, "groups");
    for (guint position = 0; position < layout->positions; position++) {
        const char *name = variable_text(plot->across, plot_row(plot, position));
        g_autofree char *label = draw_fit_text(name, WIDEST_ABOVE);
        g_autofree char *short_label = draw_fit_text(name, WIDEST_ON_A_PHONE);
        int top = (int)position * layout->pitch + GAP / 2;
        json_object *group = json_push_object(groups);
        json_set_string(group, "label", label);
        json_set_string(group, "short_label", g_str_equal(label, short_label) ? NULL : short_label);
        json_set_int(group, "y", top + (layout->names_above ? NAME_HEIGHT : layout->pitch - GAP) / 2);
        if (layout->names_above)
            top += NAME_HEIGHT;
        else
            draw_make_room(panel, "left", label);

        json_object *bars = json_add_array(group, "bars");
        FOR_EACH (const Series, series, all_series) {
            json_object *bar = json_push_object(bars);
            fill_bar(bar, series, position, &scale);
            json_set_int(bar, "y", top);
            draw_set(bar, "tip", "%s\n%s: %s", name, series->name, series_text(series, position));
            draw_make_room(panel, "right", json_get_string(bar, "label"));
            top += layout->thickness + 1;
        }
    }
}

void
draw_bars(json_object *view, const Plot *plot)
{
    draw_heading(view, plot);
    Layout layout = lay_out(plot);
    if (layout.positions < plot->positions->len)
        draw_note(view, "Only the first %u are drawn.", layout.positions);
    for (guint i = 0; i < plot->panels->len; i++) {
        json_object *panel = draw_plot_panel(view, plot, i, (int)layout.positions * layout.pitch);
        fill_panel(panel, plot, plot->panels->pdata[i], &layout);
    }
}
