#include "present/chart/sheet.h"

#include "base/array.h"

#define MOST_COLUMNS 8
#define MOST_DIMENSIONS 3
#define MOST_RATIO 8 /* between the sizes of measures on one axis */
#define MOST_CLASSES 24

void
sheet_free(Sheet *sheet)
{
    g_ptr_array_unref(sheet->variables);
    g_ptr_array_unref(sheet->measures);
    g_ptr_array_unref(sheet->dimensions);
    g_free(sheet);
}

static void
read_variables(Sheet *sheet, json_object *result)
{
    for (gsize i = 0; i < json_length(json_get(result, "columns")); i++) {
        g_autoptr(Variable) variable = variable_read(result, i);
        GPtrArray *earlier = sheet->variables;
        if (i == 0 || !variable_absorb(earlier->pdata[earlier->len - 1], variable))
            g_ptr_array_add(sheet->variables, g_steal_pointer(&variable));
    }
    FOR_EACH (Variable, variable, sheet->variables) {
        if (variable->part == PART_MEASURE && variable->extent.low <= variable->extent.high)
            g_ptr_array_add(sheet->measures, variable);
        /* A column with the same value in every row is no dimension. */
        if ((variable->part == PART_TIME || variable->part == PART_LABEL) &&
            (sheet->rows == 1 || variable_distinct(variable) > 1))
            g_ptr_array_add(sheet->dimensions, variable);
    }
}

static guint
relabel(Sheet *sheet)
{
    if (sheet->dimensions->len == 0)
        return 0;
    sheet->label = variable_join(sheet->dimensions);
    g_ptr_array_add(sheet->variables, sheet->label);
    return variable_distinct(sheet->label);
}

/* Gives the number of different labels. */
static guint
label_rows(Sheet *sheet)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    FOR_EACH (Variable, variable, sheet->variables) {
        if (variable->part == PART_KEY)
            g_ptr_array_add(keys, variable);
    }
    guint distinct = relabel(sheet);
    for (guint i = 0; i < keys->len && distinct < sheet->rows; i++) {
        g_ptr_array_add(sheet->dimensions, keys->pdata[i]);
        distinct = relabel(sheet);
    }
    return distinct;
}

/* In a result such as (rating, count), the first column holds numbers but serves as the label. */
static void
label_by_class(Sheet *sheet)
{
    Variable *first = sheet->measures->pdata[0];
    if (sheet->measures->len == 2 && sheet->rows > 1 && sheet->rows <= MOST_CLASSES && first->whole &&
        first->extent.high - first->extent.low < 2 * sheet->rows && variable_distinct(first) == sheet->rows)
        sheet->label = g_ptr_array_remove_index(sheet->measures, 0);
}

/*
 * Time goes on the horizontal axis if there is one. Otherwise the dimension with fewer values gives the
 * series.
 */
static void
find_long_form(Sheet *sheet)
{
    const Variable *first = sheet->dimensions->pdata[0];
    const Variable *second = sheet->dimensions->pdata[1];
    guint firsts = variable_distinct(first);
    guint seconds = variable_distinct(second);
    if (firsts == sheet->rows || seconds == sheet->rows || (guint64)firsts * seconds > 4 * sheet->rows)
        return;
    gboolean swap = (first->part == PART_TIME) == (second->part == PART_TIME) ? firsts < seconds
                                                                              : second->part == PART_TIME;
    sheet->across = swap ? second : first;
    sheet->split = swap ? first : second;
}

Sheet *
sheet_read(json_object *result)
{
    if (json_length(json_get(result, "columns")) > MOST_COLUMNS)
        return NULL;
    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    *sheet = (Sheet){ .rows = json_length(json_get(result, "rows")),
                      .variables = g_ptr_array_new_with_free_func((GDestroyNotify)variable_free),
                      .measures = g_ptr_array_new(),
                      .dimensions = g_ptr_array_new() };
    read_variables(sheet, result);
    if (sheet->measures->len == 0)
        return NULL;
    guint distinct = label_rows(sheet);
    if (sheet->dimensions->len > MOST_DIMENSIONS)
        return NULL;
    if (sheet->dimensions->len == 0)
        label_by_class(sheet);
    else if (sheet->dimensions->len == 2 && distinct == sheet->rows)
        find_long_form(sheet);
    else if (distinct < sheet->rows * 0.8) /* a few rows may share a label */
        sheet->label = NULL;
    return g_steal_pointer(&sheet);
}

gboolean
sheet_shares_axis(const Sheet *sheet)
{
    Extent sizes = EXTENT_EMPTY;
    FOR_EACH (const Variable, measure, sheet->measures)
        extent_add(&sizes, extent_reach(measure->extent));
    return sheet->measures->len > 1 && sizes.high <= sizes.low * MOST_RATIO;
}
