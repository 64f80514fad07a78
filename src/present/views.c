#include "present/views.h"

#include "present/pivot.h"

static const struct {
    const char *words, *needs;
} descriptions[VIEWS] = {
    [CHART_NUMBER] = { "a big number", "a single row of figures" },
    [CHART_LINE] = { "a line chart", "a figure over time" },
    [CHART_COMPARE] = { "a comparison chart", "a figure over time, and the same in an earlier period" },
    [CHART_BAR] = { "a bar chart", "a figure for each of several groups" },
    [CHART_GROUPED] = { "grouped bars", "a few groups, and a second group or a second figure" },
    [CHART_STACKED] = { "stacked bars", "a figure that adds up, by two groups" },
    [CHART_PIE] = { "a pie chart", "all the parts of one whole, by one group" },
    [CHART_HISTOGRAM] = { "a histogram", "a column of amounts, or a figure by bands" },
    [CHART_HEATMAP] = { "a heat map", "a figure by two groups" },
    [CHART_WATERFALL] = { "a waterfall chart",
                          "a figure that adds up, by one group, and the same in an earlier period" },
    [CHART_SCATTER] = { "a scatter plot", "two figures in each of several rows" },
    [VIEW_TABLE] = { "a table", "rows" },
    [VIEW_PIVOT] = { "a pivot table", "a figure by two groups, one of which has at most " G_STRINGIFY(
                                          PIVOT_MAX_COLUMNS) " values" },
};

const char *
view_in_words(int view)
{
    return descriptions[view].words;
}

const char *
view_needs(int view)
{
    return descriptions[view].needs;
}

guint
views_fitting(json_object *answer, int views[VIEWS])
{
    /* The rows of an answer with passages only show where those were looked for. */
    gboolean has_figures = json_length(json_get(answer, "evidence")) == 0;
    ChartKind kinds[CHART_KINDS];
    guint count = has_figures ? chart_kinds(answer, kinds) : 0;
    for (guint i = 0; i < count; i++)
        views[i] = (int)kinds[i];
    views[count++] = VIEW_TABLE;
    if (has_figures && pivot_fits(answer))
        views[count++] = VIEW_PIVOT;
    return count;
}

const char *
view_name(int view)
{
    return view == VIEW_TABLE ? "table" : view == VIEW_PIVOT ? "pivot" : chart_kind_names[view];
}

const char *
view_label(int view)
{
    return view == VIEW_TABLE ? "Table" : view == VIEW_PIVOT ? "Pivot" : chart_kind_labels[view];
}

int
view_named(const char *name)
{
    for (int view = 0; view < VIEWS; view++) {
        if (g_strcmp0(name, view_name(view)) == 0)
            return view;
    }
    return VIEW_BEST;
}
