#include "present/chart/plot.h"

#include "base/array.h"
#include "present/chart/slots.h"

#define SERIES_WHEN_CUT 6

/* The rows that have one text in a variable. */
typedef struct {
    Position position;
    double size;
    Series *series;
} Group;

typedef struct {
    GPtrArray *groups; /* Group, in the order of their first rows */
    Group **of_row;    /* NULL for a row that has no place */
} Grouping;

static Group *
add_group(Plot *plot, Grouping *grouping, const char *text, double value)
{
    Group *group = arena_copy(plot->arena, &((Group){ .position = { text, value } }));
    g_ptr_array_add(grouping->groups, group);
    return group;
}

static Grouping
grouping_new(Plot *plot)
{
    return (Grouping){ g_ptr_array_new(), arena_alloc(plot->arena, plot->sheet->rows * sizeof(Group *)) };
}

/* With `merge`, rows that have the same text are one group; otherwise each row is a group of its own. */
static Grouping
group_rows(Plot *plot, const Variable *variable, gboolean merge, gboolean needs_value)
{
    Grouping grouping = grouping_new(plot);
    g_autoptr(GTree) seen = g_tree_new((GCompareFunc)strcmp);
    for (guint row = 0; row < plot->sheet->rows; row++) {
        if (needs_value && isnan(variable->values[row]))
            continue;
        Group *group = merge ? g_tree_lookup(seen, variable_text(variable, row)) : NULL;
        if (group == NULL) {
            group = add_group(plot, &grouping, variable_text(variable, row), variable->values[row]);
            g_tree_insert(seen, variable->texts->pdata[row], group);
        }
        group->size += fmax(0, fabs(sheet_measure(plot->sheet, 0)->values[row]));
        grouping.of_row[row] = group;
    }
    return grouping;
}

static Grouping
group_in_slots(Plot *plot, const Variable *variable)
{
    Grouping grouping = grouping_new(plot);
    for (guint slot = 0; slot < (guint)slots_count(variable); slot++)
        add_group(plot, &grouping, NULL, slot_value(variable, slot));
    for (guint row = 0; row < plot->sheet->rows; row++) {
        if (isnan(variable->values[row]))
            continue;
        grouping.of_row[row] = grouping.groups->pdata[slot_of(variable, variable->values[row])];
        grouping.of_row[row]->position.text = variable_text(variable, row);
    }
    FOR_EACH (Group, group, grouping.groups) {
        if (group->position.text == NULL)
            group->position.text = arena_take(plot->arena, slot_text(variable, group->position.value));
    }
    return grouping;
}

/* A missing value comes last. */
static int
compare_values(gconstpointer a, gconstpointer b)
{
    double first = fmin((*(Group *const *)a)->position.value, INFINITY);
    double second = fmin((*(Group *const *)b)->position.value, INFINITY);
    return (first > second) - (first < second);
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    double first = (*(Group *const *)a)->size;
    double second = (*(Group *const *)b)->size;
    return (first < second) - (first > second);
}

/*
 * Whether the rows go from large to small: all of them, or those within each value of `within`. Their groups
 * are then put in that order too.
 */
static gboolean
goes_by_size(const Sheet *sheet, const Variable *within)
{
    const double *values = sheet_measure(sheet, 0)->values;
    for (guint row = 1; row < sheet->rows; row++) {
        if (values[row] > values[row - 1] &&
            (within == NULL || g_str_equal(variable_text(within, row), variable_text(within, row - 1))))
            return FALSE;
    }
    return sheet_measure(sheet, 0)->shown.adds_up;
}

static void
note_shortfall(Plot *plot, const Variable *variable, Position *position)
{
    const char *shortfall = slot_shortfall(variable, position->value);
    position->is_partial = shortfall != NULL;
    if (shortfall != NULL)
        position->text = arena_printf(plot->arena, "%s (%s)", position->text, shortfall);
}

static Grouping
find_positions(Plot *plot)
{
    const PlotForm *form = &plot->form;
    Grouping grouping = form->along && slots_count(form->across) > 0
                            ? group_in_slots(plot, form->across)
                            : group_rows(plot, form->across, form->split != NULL, form->along);
    if (form->along)
        g_ptr_array_sort(grouping.groups, compare_values);
    else if (form->split != NULL && goes_by_size(plot->sheet, NULL))
        g_ptr_array_sort(grouping.groups, compare_sizes);
    FOR_EACH (Group, group, grouping.groups) {
        note_shortfall(plot, form->across, &group->position);
        group->position.index = plot->positions->len;
        g_ptr_array_add(plot->positions, &group->position);
    }
    for (guint row = 0; row < plot->sheet->rows; row++)
        plot->rows_left_out += grouping.of_row[row] == NULL;
    return grouping;
}

static GPtrArray *
add_panel(Plot *plot)
{
    g_ptr_array_add(plot->panels, g_ptr_array_new());
    return plot->panels->pdata[plot->panels->len - 1];
}

/* That a period has no row says nothing of the earlier one, nor anything if groups were left out. */
static Series *
add_series(Plot *plot, GPtrArray *panel, const char *name, const Variable *measure)
{
    guint count = plot->positions->len;
    Series series = { name, measure, (int)panel->len, arena_alloc(plot->arena, count * sizeof(double)),
                      arena_alloc(plot->arena, count * sizeof(int)) };
    gboolean none_is_zero = plot->sheet->is_whole && measure->shown.adds_up &&
                            (measure->shown.use == USE_MEASURE || measure->shown.use == USE_SHARE);
    for (guint i = 0; i < count; i++) {
        series.values[i] = none_is_zero ? 0 : NAN;
        series.rows[i] = -1;
    }
    g_ptr_array_add(panel, arena_copy(plot->arena, &series));
    return panel->pdata[panel->len - 1];
}

static void
put_row(Series *series, const Grouping *positions, guint row)
{
    if (positions->of_row[row] == NULL)
        return;
    series->values[positions->of_row[row]->position.index] = series->measure->values[row];
    series->rows[positions->of_row[row]->position.index] = (int)row;
}

static Series *
add_measure(Plot *plot, GPtrArray *panel, const Variable *measure, const Grouping *positions)
{
    Series *series = add_series(plot, panel, measure->name, measure);
    for (guint row = 0; row < plot->sheet->rows; row++)
        put_row(series, positions, row);
    return series;
}

static void
add_split_panel(Plot *plot, const Variable *measure, const Grouping *positions, const Grouping *splits)
{
    GPtrArray *panel = add_panel(plot);
    FOR_EACH (Group, group, splits->groups)
        group->series = add_series(plot, panel, group->position.text, measure);
    Series *others = NULL;
    if (plot->form.with_others && plot->series_left_out > 0) {
        others =
            add_series(plot, panel, arena_printf(plot->arena, "%u others", plot->series_left_out), measure);
        others->hue = HUE_GREY;
    }
    for (guint row = 0; row < plot->sheet->rows; row++) {
        if (splits->of_row[row]->series != NULL)
            put_row(splits->of_row[row]->series, positions, row);
        else if (others != NULL && positions->of_row[row] != NULL && !isnan(measure->values[row]))
            others->values[positions->of_row[row]->position.index] += measure->values[row];
    }
}

static void
add_split_panels(Plot *plot, const Grouping *positions)
{
    const PlotForm *form = &plot->form;
    Grouping splits = group_rows(plot, form->split, TRUE, FALSE);
    g_autoptr(GPtrArray) groups = splits.groups;
    if (groups->len > (form->most_series > 0 ? form->most_series : PLOT_HUES)) {
        guint kept = form->most_series > 0 ? form->most_series : SERIES_WHEN_CUT;
        plot->series_left_out = groups->len - kept;
        g_ptr_array_sort(groups, compare_sizes);
        g_ptr_array_set_size(groups, (int)kept);
    } else if (goes_by_size(plot->sheet, form->across)) {
        g_ptr_array_sort(groups, compare_sizes);
    }
    if (form->split->kind == VARIABLE_TIME || form->split->kind == VARIABLE_STEP)
        g_ptr_array_sort(groups, compare_values);
    FOR_EACH (const Variable, measure, plot->drawn)
        add_split_panel(plot, measure, positions, &splits);
}

Plot *
plot_new(const Sheet *sheet, PlotForm form)
{
    Plot *plot = g_new(Plot, 1);
    *plot = (Plot){ arena_new(),
                    sheet,
                    form,
                    .positions = g_ptr_array_new(),
                    .panels = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                    .drawn = g_ptr_array_copy(sheet->measures, NULL, NULL) };
    guint most = form.first_only ? 1 : form.together && form.split == NULL ? PLOT_HUES : PLOT_MAX_PANELS;
    g_ptr_array_set_size(plot->drawn, (int)MIN(plot->drawn->len, most));

    Grouping positions = find_positions(plot);
    GPtrArray *panel = NULL;
    if (form.split != NULL)
        add_split_panels(plot, &positions);
    for (guint i = 0; form.split == NULL && i < plot->drawn->len; i++) {
        const Variable *earlier = sheet_companion(sheet, plot->drawn->pdata[i], USE_EARLIER);
        panel = panel != NULL && form.together ? panel : add_panel(plot);
        add_measure(plot, panel, plot->drawn->pdata[i], &positions);
        if (form.with_earlier && earlier != NULL)
            add_measure(plot, panel, earlier, &positions)->hue = HUE_GREY;
    }
    g_ptr_array_unref(positions.groups);
    return plot;
}

void
plot_free(Plot *plot)
{
    g_ptr_array_unref(plot->positions);
    g_ptr_array_unref(plot->panels);
    g_ptr_array_unref(plot->drawn);
    arena_free(plot->arena);
    g_free(plot);
}

double
panel_sum(const GPtrArray *panel, guint position, int sign)
{
    double sum = 0;
    FOR_EACH (const Series, series, panel)
        sum += series->values[position] * sign > 0 ? series->values[position] : 0;
    return sum;
}

Extent
panel_extent(const GPtrArray *panel, guint positions, gboolean stacked)
{
    Extent extent = EXTENT_EMPTY;
    for (guint position = 0; position < positions; position++) {
        FOR_EACH (const Series, series, panel)
            extent_add(&extent, series->values[position]);
        if (stacked) {
            extent_add(&extent, panel_sum(panel, position, 1));
            extent_add(&extent, panel_sum(panel, position, -1));
        }
    }
    return extent;
}

Scale
panel_scale(const GPtrArray *panel, Extent extent, gboolean from_zero)
{
    gboolean whole = TRUE;
    FOR_EACH (const Series, series, panel)
        whole &= series->measure->whole;
    return scale_new(extent, from_zero, whole, ((const Series *)panel->pdata[0])->measure->shown.format);
}
