#include "present/chart/chart.h"

#include "base/text.h"
#include "present/chart/draw.h"
#include "present/chart/merit.h"

const char *const chart_kind_names[] = { "number", "line",      "compare", "bar",       "grouped", "stacked",
                                         "pie",    "histogram", "heatmap", "waterfall", "scatter", NULL };
const char *const chart_kind_labels[] = { "Number",       "Line",         "Comparison", "Bars",
                                          "Grouped bars", "Stacked bars", "Pie",        "Histogram",
                                          "Heat map",     "Waterfall",    "Scatter",    NULL };

/* An answer to "why" brings its own waterfall, since its rows may be only some groups, or ratios. */
static gboolean
has_steps(json_object *result)
{
    return json_length(json_get(json_get(result, "why"), "steps")) > 0;
}

guint
chart_kinds(json_object *result, ChartKind kinds[CHART_KINDS])
{
    if (has_steps(result)) {
        kinds[0] = CHART_WATERFALL;
        return 1;
    }
    g_autoptr(Sheet) sheet = sheet_read(result);
    int merits[CHART_KINDS];
    guint count = 0;
    for (ChartKind kind = 0; sheet != NULL && kind < CHART_KINDS; kind++) {
        merits[kind] = chart_merit(sheet, kind);
        if (merits[kind] == 0)
            continue;
        guint place = count++;
        for (; place > 0 && merits[kinds[place - 1]] < merits[kind]; place--)
            kinds[place] = kinds[place - 1];
        kinds[place] = kind;
    }
    return count;
}

static guint
draw_plot(json_object *view, const Sheet *sheet, ChartKind kind)
{
    g_autoptr(Plot) plot = plot_new(sheet, chart_form(sheet, kind));
    if (kind == CHART_LINE || kind == CHART_COMPARE)
        draw_lines(view, plot);
    else if (kind == CHART_HEATMAP)
        draw_heatmap(view, plot);
    else
        (plot->form.along ? draw_columns : draw_bars)(view, plot, kind == CHART_STACKED);
    return plot->drawn->len;
}

/* Gives the number of measures that it drew, from the first on. */
static guint
draw(json_object *view, const Sheet *sheet, ChartKind kind)
{
    switch (kind) {
    case CHART_NUMBER:
        draw_numbers(view, sheet);
        return sheet->measures->len;
    case CHART_SCATTER:
        draw_scatter(view, sheet);
        return 2;
    case CHART_PIE:
        draw_pie(view, sheet);
        return 1;
    case CHART_WATERFALL:
        draw_waterfall(view, sheet);
        return 1;
    case CHART_HISTOGRAM:
        if (chart_has_bands(sheet))
            return draw_plot(view, sheet, kind);
        draw_distribution(view, sheet);
        return 1;
    default:
        return draw_plot(view, sheet, kind);
    }
}

json_object *
chart_view(json_object *result, ChartKind kind)
{
    g_autoptr(Sheet) sheet = sheet_read(result);
    if (has_steps(result) ? kind != CHART_WATERFALL : sheet == NULL || chart_merit(sheet, kind) == 0)
        return NULL;
    json_object *view = json_object_new_object();
    json_set_string(view, "kind", chart_kind_names[kind]);
    json_set_string(view, "label", chart_kind_labels[kind]);
    json_set_bool(view, "partial", json_get_bool(result, "truncated"));
    json_add_array(view, "notes");
    json_add_array(view, "panels");
    if (has_steps(result)) {
        draw_steps(view, json_get(result, "why"), sheet);
        return view;
    }

    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (guint i = draw(view, sheet, kind); i < sheet->measures->len; i++)
        g_ptr_array_add(left_out, sheet_measure(sheet, i)->words);
    g_autofree char *names = text_list(left_out, "and");
    if (left_out->len > 0)
        draw_note(view, "Not drawn: %s.", names);
    return view;
}
