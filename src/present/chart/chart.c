#include "present/chart/chart.h"

#include "base/array.h"
#include "base/text.h"
#include "present/chart/draw.h"

#define MOST_NUMBERS 4
#define MOST_UNRANKED 48 /* with more rows, a chart of the first few is useful only if they are sorted */
#define LEAST_POINTS 3
#define MANY_POINTS 20

const char *const chart_kind_names[] = { "number", "line",      "compare", "bar",       "grouped", "stacked",
                                         "pie",    "histogram", "heatmap", "waterfall", "scatter", NULL };
const char *const chart_kind_labels[] = { "Number",       "Line",         "Comparison", "Bars",
                                          "Grouped bars", "Stacked bars", "Pie",        "Histogram",
                                          "Heat map",     "Waterfall",    "Scatter",    NULL };

static gboolean
is_ranking(const Sheet *sheet)
{
    FOR_EACH (const Variable, measure, sheet->measures) {
        gboolean rises = FALSE;
        gboolean falls = FALSE;
        for (guint row = 1; row < sheet->rows; row++) {
            rises |= measure->values[row] > measure->values[row - 1];
            falls |= measure->values[row] < measure->values[row - 1];
        }
        if (rises != falls)
            return TRUE;
    }
    return FALSE;
}

/* The time that a line would follow, or NULL. */
static const Variable *
time_of(const Sheet *sheet)
{
    const Variable *time = sheet->across;
    if (sheet->dimensions->len == 1 && variable_distinct(sheet->dimensions->pdata[0]) == sheet->rows)
        time = sheet->dimensions->pdata[0];
    return time != NULL && time->part == PART_TIME && time->extent.low < time->extent.high ? time : NULL;
}

static guint
count_points(const Sheet *sheet)
{
    guint points = 0;
    for (guint row = 0; sheet->measures->len > 1 && row < sheet->rows; row++)
        points += !isnan(((const Variable *)sheet->measures->pdata[0])->values[row]) &&
                  !isnan(((const Variable *)sheet->measures->pdata[1])->values[row]);
    return points;
}

/* How well a kind suits: 0 if it does not fit. */
static int
merit(const Sheet *sheet, ChartKind kind)
{
    if (sheet->rows == 1)
        return kind == CHART_NUMBER && sheet->measures->len <= MOST_NUMBERS;
    gboolean bars = sheet->label != NULL && (sheet->rows <= MOST_UNRANKED || is_ranking(sheet));
    switch (kind) {
    case CHART_LINE:
        /* Two times make a comparison, not a trend. */
        return time_of(sheet) == NULL ? 0 : variable_distinct(time_of(sheet)) > 2 ? 6 : 1;
    case CHART_GROUPED:
        if (sheet->split != NULL)
            return variable_distinct(sheet->split) <= PLOT_MAX_SERIES ? 5 : 1;
        return bars && sheet_shares_axis(sheet) ? 4 : 0;
    case CHART_BAR:
        return bars ? 3 : 0;
    case CHART_SCATTER:
        if (count_points(sheet) < LEAST_POINTS)
            return 0;
        return sheet->rows > MANY_POINTS && !is_ranking(sheet) ? 5 : 2;
    default:
        return 0;
    }
}

guint
chart_kinds(json_object *result, ChartKind kinds[CHART_KINDS])
{
    g_autoptr(Sheet) sheet = sheet_read(result);
    int merits[CHART_KINDS];
    guint count = 0;
    for (ChartKind kind = 0; sheet != NULL && kind < CHART_KINDS; kind++) {
        merits[kind] = merit(sheet, kind);
        if (merits[kind] == 0)
            continue;
        guint place = count++;
        for (; place > 0 && merits[kinds[place - 1]] < merits[kind]; place--)
            kinds[place] = kinds[place - 1];
        kinds[place] = kind;
    }
    return count;
}

static Plot *
plot_for(const Sheet *sheet, ChartKind kind)
{
    if (kind == CHART_LINE)
        return plot_new(sheet, time_of(sheet), sheet->split, sheet_shares_axis(sheet));
    if (kind == CHART_GROUPED && sheet->split != NULL)
        return plot_new(sheet, sheet->across, sheet->split, FALSE);
    return plot_new(sheet, sheet->label, NULL, kind == CHART_GROUPED);
}

/* Gives the number of measures that it drew, from the first on. */
static guint
draw(json_object *view, const Sheet *sheet, ChartKind kind)
{
    if (kind == CHART_NUMBER) {
        draw_numbers(view, sheet);
        return sheet->measures->len;
    }
    if (kind == CHART_SCATTER) {
        draw_scatter(view, sheet);
        return 2;
    }
    g_autoptr(Plot) plot = plot_for(sheet, kind);
    (kind == CHART_LINE ? draw_lines : draw_bars)(view, plot);
    return plot->drawn->len;
}

json_object *
chart_view(json_object *result, ChartKind kind)
{
    g_autoptr(Sheet) sheet = sheet_read(result);
    if (sheet == NULL || merit(sheet, kind) == 0)
        return NULL;
    json_object *view = json_object_new_object();
    json_set_string(view, "kind", chart_kind_names[kind]);
    json_set_string(view, "label", chart_kind_labels[kind]);
    json_set_bool(view, "partial", json_get_bool(result, "truncated"));
    json_add_array(view, "notes");
    json_add_array(view, "panels");

    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (guint i = draw(view, sheet, kind); i < sheet->measures->len; i++)
        g_ptr_array_add(left_out, ((const Variable *)sheet->measures->pdata[i])->name);
    g_autofree char *names = text_list(left_out, "and");
    if (left_out->len > 0)
        draw_note(view, "Not drawn: %s.", names);
    return view;
}
