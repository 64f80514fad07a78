#include "present/chart/plot.h"

#include "base/array.h"

/* The rows that have one text in a variable. */
typedef struct {
    guint first_row, index;
    double size;
} PlotGroup;

typedef struct {
    GPtrArray *groups; /* PlotGroup, in the order of their first rows */
    PlotGroup **of_row;
} PlotGrouping;

static void
grouping_clear(PlotGrouping *grouping)
{
    g_ptr_array_unref(grouping->groups);
    g_free(grouping->of_row);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlotGrouping, grouping_clear)

/* With `merge`, rows that have the same text are one group; otherwise each row is a group of its own. */
static PlotGrouping
group_rows(const Variable *variable, gboolean merge)
{
    PlotGrouping grouping = { g_ptr_array_new_with_free_func(g_free),
                              g_new(PlotGroup *, variable->texts->len) };
    g_autoptr(GTree) seen = g_tree_new((GCompareFunc)strcmp);
    for (guint row = 0; row < variable->texts->len; row++) {
        PlotGroup *group = merge ? g_tree_lookup(seen, variable_text(variable, row)) : NULL;
        if (group == NULL) {
            group = g_new0(PlotGroup, 1);
            group->first_row = row;
            g_ptr_array_add(grouping.groups, group);
            g_tree_insert(seen, variable->texts->pdata[row], group);
        }
        grouping.of_row[row] = group;
    }
    return grouping;
}

/* A missing time comes last. */
static int
compare_times(gconstpointer a, gconstpointer b, gpointer times)
{
    double first = fmin(((double *)times)[(*(PlotGroup *const *)a)->first_row], INFINITY);
    double second = fmin(((double *)times)[(*(PlotGroup *const *)b)->first_row], INFINITY);
    return (first > second) - (first < second);
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    double first = (*(PlotGroup *const *)a)->size;
    double second = (*(PlotGroup *const *)b)->size;
    return (first < second) - (first > second);
}

static Series *
add_series(const Plot *plot, gboolean new_panel, const char *name, const Variable *measure)
{
    if (new_panel)
        g_ptr_array_add(plot->panels, g_ptr_array_new_with_free_func(g_free));
    Series *series = g_malloc(sizeof *series + plot->positions->len * sizeof(int));
    series->name = name;
    series->measure = measure;
    memset(series->rows, -1, plot->positions->len * sizeof(int));
    g_ptr_array_add(plot->panels->pdata[plot->panels->len - 1], series);
    return series;
}

static void
add_split_series(Plot *plot, const PlotGrouping *positions, guint rows)
{
    g_auto(PlotGrouping) splits = group_rows(plot->split, TRUE);
    plot->split_values = splits.groups->len;
    for (guint row = 0; row < rows; row++)
        splits.of_row[row]->size += fmax(0, fabs(((const Variable *)plot->drawn->pdata[0])->values[row]));
    if (plot->split_values > PLOT_MAX_SERIES)
        g_ptr_array_sort(splits.groups, compare_sizes);

    FOR_EACH (const Variable, measure, plot->drawn) {
        for (guint i = 0; i < MIN(plot->split_values, PLOT_MAX_SERIES); i++) {
            const PlotGroup *group = splits.groups->pdata[i];
            Series *series = add_series(plot, i == 0, variable_text(plot->split, group->first_row), measure);
            for (guint row = 0; row < rows; row++) {
                if (splits.of_row[row] == group)
                    series->rows[positions->of_row[row]->index] = (int)row;
            }
        }
    }
}

Plot *
plot_new(const Sheet *sheet, const Variable *across, const Variable *split, gboolean together)
{
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){ .across = across,
                    .split = split,
                    .positions = g_array_new(FALSE, FALSE, sizeof(guint)),
                    .panels = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                    .drawn = g_ptr_array_copy(sheet->measures, NULL, NULL) };
    guint most = together && split == NULL ? PLOT_MAX_SERIES : PLOT_MAX_PANELS;
    g_ptr_array_set_size(plot->drawn, (int)MIN(plot->drawn->len, most));

    g_auto(PlotGrouping) positions = group_rows(across, split != NULL);
    if (across->part == PART_TIME)
        g_ptr_array_sort_with_data(positions.groups, compare_times, across->values);
    FOR_EACH (PlotGroup, group, positions.groups) {
        group->index = plot->positions->len;
        g_array_append_val(plot->positions, group->first_row);
    }
    if (split != NULL) {
        add_split_series(plot, &positions, sheet->rows);
        return plot;
    }
    FOR_EACH (const Variable, measure, plot->drawn) {
        Series *series = add_series(plot, !together || plot->panels->len == 0, measure->name, measure);
        memcpy(series->rows, plot->positions->data, plot->positions->len * sizeof(int));
    }
    return plot;
}

void
plot_free(Plot *plot)
{
    g_array_unref(plot->positions);
    g_ptr_array_unref(plot->panels);
    g_ptr_array_unref(plot->drawn);
    g_free(plot);
}

guint
plot_row(const Plot *plot, guint position)
{
    return g_array_index(plot->positions, guint, position);
}

double
series_value(const Series *series, guint position)
{
    return series->rows[position] < 0 ? NAN : series->measure->values[series->rows[position]];
}

const char *
series_text(const Series *series, guint position)
{
    return series->rows[position] < 0 ? "no row" : variable_text(series->measure, series->rows[position]);
}

Scale
panel_scale(const GPtrArray *panel, guint positions, gboolean from_zero)
{
    Extent extent = EXTENT_EMPTY;
    gboolean whole = TRUE;
    FOR_EACH (const Series, series, panel) {
        whole &= series->measure->whole;
        for (guint position = 0; position < positions; position++)
            extent_add(&extent, series_value(series, position));
    }
    return scale_new(extent, from_zero, whole);
}
