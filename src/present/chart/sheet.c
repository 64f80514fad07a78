#include "present/chart/sheet.h"

#include "base/array.h"
#include "present/chart/slots.h"

#define MOST_COLUMNS 24
#define MOST_MEASURES 7
#define MOST_DIMENSIONS 3
#define MOST_RATIO 8 /* between the sizes of measures on one axis */
#define MOST_CLASSES 24
#define MOST_CELLS_A_ROW 8 /* two dimensions that are sparser than this name things, and make no grid */

void
sheet_free(Sheet *sheet)
{
    g_ptr_array_unref(sheet->variables);
    g_ptr_array_unref(sheet->measures);
    g_ptr_array_unref(sheet->dimensions);
    g_free(sheet);
}

static gboolean
has_values(const Variable *variable)
{
    return variable->kind == VARIABLE_MEASURE && variable->extent.low <= variable->extent.high;
}

const Variable *
sheet_companion(const Sheet *sheet, const Variable *measure, ColumnUse use)
{
    FOR_EACH (const Variable, variable, sheet->variables) {
        if (variable->shown.use == use && variable->shown.of == measure->column && has_values(variable))
            return variable;
    }
    return NULL;
}

/* A change is drawn for itself only if the earlier value is not there to show it. */
static gboolean
goes_with_another(const Sheet *sheet, const Variable *variable)
{
    ColumnUse use = variable->shown.use;
    FOR_EACH (const Variable, measure, sheet->variables) {
        if (measure->column == variable->shown.of && measure->shown.of < 0 && has_values(measure))
            return use != USE_RUNNING && (use == USE_SHARE || sheet->rows == 1 ||
                                          sheet_companion(sheet, measure, USE_EARLIER) != NULL);
    }
    return FALSE;
}

/* A price beside each product's name is grouped by, but is an amount to draw like any other. */
static void
find_amounts_of_names(const Sheet *sheet)
{
    gboolean is_named = FALSE;
    FOR_EACH (Variable, variable, sheet->variables) {
        if (variable->kind != VARIABLE_LABEL)
            continue;
        if (is_named && variable->shown.use == USE_DIMENSION && format_is_amount(&variable->shown.format))
            variable->kind = VARIABLE_MEASURE;
        is_named |= variable->shown.format.kind == FORMAT_TEXT && variable_distinct(variable) == sheet->rows;
    }
}

static void
read_variables(Sheet *sheet, json_object *result)
{
    g_autoptr(Display) display = display_of_result(result);
    sheet->is_whole = display->is_whole && !json_get_bool(result, "truncated");
    sheet->is_uneven = display->is_uneven;
    for (guint i = 0; i < display->count; i++) {
        if (display->columns[i].continues)
            continue;
        g_autoptr(Variable) variable = variable_read(result, display, i);
        GPtrArray *before = sheet->variables;
        if (before->len == 0 || !variable_absorb(before->pdata[before->len - 1], variable))
            g_ptr_array_add(sheet->variables, g_steal_pointer(&variable));
    }
    find_amounts_of_names(sheet);
    FOR_EACH (Variable, variable, sheet->variables) {
        if (has_values(variable) && !goes_with_another(sheet, variable))
            g_ptr_array_add(sheet->measures, variable);
        /* A column with the same value in every row is no dimension. */
        if (variable->kind != VARIABLE_MEASURE && variable->kind != VARIABLE_KEY &&
            (sheet->rows == 1 || variable_distinct(variable) > 1))
            g_ptr_array_add(sheet->dimensions, variable);
    }
}

static guint
relabel(Sheet *sheet)
{
    if (sheet->dimensions->len == 0)
        return 0;
    if (sheet->dimensions->len > 1)
        g_ptr_array_add(sheet->variables, variable_join(sheet->dimensions));
    const GPtrArray *among = sheet->dimensions->len > 1 ? sheet->variables : sheet->dimensions;
    sheet->label = among->pdata[among->len - 1];
    return variable_distinct(sheet->label);
}

/* Gives the number of different labels. */
static guint
label_rows(Sheet *sheet)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    FOR_EACH (Variable, variable, sheet->variables) {
        if (variable->kind == VARIABLE_KEY)
            g_ptr_array_add(keys, variable);
    }
    guint distinct = relabel(sheet);
    for (guint i = 0; i < keys->len && distinct < sheet->rows; i++) {
        g_ptr_array_add(sheet->dimensions, keys->pdata[i]);
        distinct = relabel(sheet);
    }
    return distinct;
}

/* In SQL's (rating, count), the first column holds amounts but serves as the label. */
static void
label_by_class(Sheet *sheet)
{
    Variable *first = sheet->measures->pdata[0];
    if (sheet->measures->len != 2 || sheet->rows < 2 || sheet->rows > MOST_CLASSES || !first->whole ||
        first->extent.high - first->extent.low >= 2 * sheet->rows || variable_distinct(first) < sheet->rows)
        return;
    first->kind = VARIABLE_STEP;
    slots_find(first);
    sheet->label = g_ptr_array_remove_index(sheet->measures, 0);
}

/* A time goes across, or else a step. Between two of a kind, the one with fewer values gives the series. */
static void
find_long_form(Sheet *sheet)
{
    const Variable *first = sheet->dimensions->pdata[0];
    const Variable *second = sheet->dimensions->pdata[1];
    guint firsts = variable_distinct(first);
    guint seconds = variable_distinct(second);
    if (firsts == sheet->rows || seconds == sheet->rows || second->kind == VARIABLE_KEY ||
        (guint64)firsts * seconds > (guint64)MOST_CELLS_A_ROW * sheet->rows)
        return;
    gboolean swap = first->kind == second->kind ? firsts < seconds : second->kind < first->kind;
    sheet->across = swap ? second : first;
    sheet->split = swap ? first : second;
}

Sheet *
sheet_read(json_object *result)
{
    if (json_length(json_get(result, "columns")) > MOST_COLUMNS || json_length(json_get(result, "rows")) == 0)
        return NULL;
    g_autoptr(Sheet) sheet = g_new(Sheet, 1);
    *sheet = (Sheet){ .rows = json_length(json_get(result, "rows")),
                      .variables = g_ptr_array_new_with_free_func((GDestroyNotify)variable_free),
                      .measures = g_ptr_array_new(),
                      .dimensions = g_ptr_array_new() };
    read_variables(sheet, result);
    if (sheet->measures->len == 0 || sheet->measures->len > MOST_MEASURES)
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
    if (sheet->split == NULL)
        sheet->across = sheet->label;
    return g_steal_pointer(&sheet);
}

static gboolean
has_same_unit(const Format *a, const Format *b)
{
    gboolean are_plain = a->kind <= FORMAT_COUNT && b->kind <= FORMAT_COUNT;
    return (are_plain || a->kind == b->kind) && a->shift == b->shift && a->unit == b->unit &&
           g_strcmp0(a->currency, b->currency) == 0;
}

gboolean
sheet_shares_axis(const Sheet *sheet)
{
    Extent sizes = EXTENT_EMPTY;
    FOR_EACH (const Variable, measure, sheet->measures) {
        if (!has_same_unit(&measure->shown.format, &sheet_measure(sheet, 0)->shown.format))
            return FALSE;
        /* Zeros can be read on any axis. */
        if (extent_reach(measure->extent) > 0)
            extent_add(&sizes, extent_reach(measure->extent));
    }
    return sheet->measures->len > 1 && sizes.high <= sizes.low * MOST_RATIO;
}

gboolean
sheet_is_ranking(const Sheet *sheet)
{
    FOR_EACH (const Variable, variable, sheet->variables) {
        gboolean rises = FALSE;
        gboolean falls = FALSE;
        for (guint row = 1; variable->kind == VARIABLE_MEASURE && row < sheet->rows; row++) {
            rises |= variable->values[row] > variable->values[row - 1];
            falls |= variable->values[row] < variable->values[row - 1];
        }
        if (rises != falls)
            return TRUE;
    }
    return FALSE;
}

gboolean
sheet_has_total(const Sheet *sheet)
{
    return sheet->is_whole && sheet_measure(sheet, 0)->shown.adds_up;
}
