#include "analysis/groups.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "semantic/headings.h"
#include "semantic/tables.h"

static List
columns_of(Arena *arena, Entity entity, List columns)
{
    List formulas = { 0 };
    FOR_EACH (const Column, column, &columns)
        formulas = list_append(
            arena, formulas, formula_new(arena, (Formula){ OP_COLUMN, .entity = entity, .column = column }));
    return formulas;
}

List
entity_keys(Arena *arena, Entity entity)
{
    const GPtrArray *identity = table_identity(entity.table);
    return columns_of(arena, entity, (List){ (gconstpointer *)identity->pdata, identity->len });
}

/* The OP_COLUMNs that a result shows of it. */
static List
shown_of(Arena *arena, Entity entity)
{
    List labels = table_labels(arena, entity.table);
    return labels.len > 0 ? columns_of(arena, entity, labels) : entity_keys(arena, entity);
}

guint
dimension_width(QueryContext *context, const Formula *dimension)
{
    if (dimension->op == OP_ROW)
        return shown_of(context->arena, dimension->entity).len;
    const GPtrArray *codes =
        dimension->op == OP_COLUMN ? profile_of(context->registry, dimension->column)->codes : NULL;
    return codes != NULL && codes->len > 0 ? 2 : 1;
}

guint
output_column(QueryContext *context, const Query *query, guint output)
{
    guint column = 0;
    for (guint i = 0; i < output; i++)
        column += i < query->dimensions.len ? dimension_width(context, query->dimensions.pdata[i]) : 1;
    return column;
}

DayRange
grain_days(const Formula *grain, json_object *cell, const Clock *clock)
{
    const char *label = cell != NULL ? json_object_get_string(cell) : "";
    Day start = day_parse(label);
    if (grain->unit >= UNIT_MONTH) {
        /* "2025", "2025-Q2" or "2025-04" */
        char *rest = NULL;
        int year = (int)g_ascii_strtoll(label, &rest, 10);
        int number = grain->unit == UNIT_YEAR ? 1 : (int)g_ascii_strtoll(rest + strspn(rest, "-Q"), NULL, 10);
        start = day_of(year, grain->unit == UNIT_QUARTER ? 3 * number - 2 : number, 1);
    }
    if (start == 0)
        return (DayRange){ 0 };
    if (grain->period.fiscal && grain->unit >= UNIT_QUARTER && clock->fiscal_start > 1)
        start = day_add(start, UNIT_MONTH, clock->fiscal_start - 13);
    return (DayRange){ start, day_add(start, grain->unit, 1) };
}

static const Formula *
missing(Arena *arena, const Formula *value)
{
    return formula_op(arena, OP_MISSING, value, NULL);
}

static const Formula *
value_test(Arena *arena, const Formula *value, json_object *cell)
{
    if (cell == NULL)
        return missing(arena, value);
    if (json_object_is_type(cell, json_type_boolean)) {
        const Formula *is_true = formula_op(arena, OP_IS_TRUE, value, NULL);
        if (value->op != OP_COLUMN)
            return formula_op(arena, OP_EQUAL, value, formula_text(arena, json_text(cell)));
        if (json_object_get_boolean(cell))
            return is_true;
        return formula_and(arena, formula_not(arena, is_true), formula_not(arena, missing(arena, value)));
    }
    const Formula *literal = literal_of_cell(arena, cell);
    gboolean is_opaque =
        value->op == OP_COLUMN && (value->column->type == TYPE_BYTES || value->column->type == TYPE_JSON);
    return literal != NULL && !is_opaque ? formula_op(arena, OP_EQUAL, value, literal) : NULL;
}

static const Formula *
values_test(Arena *arena, List values, json_object *row, guint column)
{
    const Formula *all = NULL;
    FOR_EACH (const Formula, value, &values) {
        const Formula *test = value_test(arena, value, json_at(row, column++));
        if (test == NULL)
            return NULL;
        all = formula_and(arena, all, test);
    }
    return all;
}

static const Formula *
band_test(Arena *arena, const Formula *bucket, const char *name)
{
    guint band = 0;
    while (band < bucket->args.len && !g_str_equal(band_name(arena, bucket, band), name))
        band++;
    const Formula *edges[] = { band > 0 ? formula_arg(bucket, band) : NULL, formula_arg(bucket, band + 1) };
    static const Op ops[2][2] = { { OP_AT_LEAST, OP_GREATER }, { OP_LESS, OP_AT_MOST } };
    const Formula *test = NULL;
    for (int side = 0; side < 2; side++) {
        if (edges[side] != NULL)
            test = formula_and(arena, test,
                               formula_op(arena, ops[side][edges[side]->op == OP_ABOVE],
                                          formula_arg(bucket, 0), formula_find(edges[side], OP_NUMBER)));
    }
    return test;
}

static const Formula *
bin_test(Arena *arena, const Formula *bin, double start)
{
    double width = g_ascii_strtod(formula_arg(bin, 1)->text, NULL);
    const Formula *value = formula_arg(bin, 0);
    /* A width such as 0.1 is inexact, so only the band itself says on which side a value at its edge fell. */
    if (strpbrk(formula_arg(bin, 1)->text, ".eE") != NULL) {
        value = bin;
        start -= width / 2;
    }
    return formula_and(arena, formula_op(arena, OP_AT_LEAST, value, formula_of_double(arena, start)),
                       formula_op(arena, OP_LESS, value, formula_of_double(arena, start + width)));
}

static const Formula *
part_test(Arena *arena, const Formula *part, json_object *cell)
{
    if (part->part != PART_MONTH && part->part != PART_WEEKDAY)
        return value_test(arena, part, cell);
    int place =
        text_choice(json_object_get_string(cell), part->part == PART_MONTH ? month_names : weekday_names);
    return place >= 0 ? formula_op(arena, OP_EQUAL, part, formula_of_double(arena, place + 1)) : NULL;
}

const Formula *
group_test(QueryContext *context, const Formula *dimension, json_object *row, guint column)
{
    Arena *arena = context->arena;
    json_object *cell = json_at(row, column);
    if (dimension->op == OP_ROW)
        return values_test(arena, shown_of(arena, dimension->entity), row, column);
    if (formula_is_condition(dimension))
        return g_strcmp0(json_object_get_string(cell), "yes") == 0 ? dimension
                                                                   : formula_not(arena, dimension);
    Op op = dimension->op;
    if (op != OP_GRAIN && op != OP_PART && op != OP_BUCKET && op != OP_BIN)
        return value_test(arena, dimension, cell);
    if (cell == NULL)
        return missing(arena, formula_arg(dimension, 0));
    if (op == OP_GRAIN) {
        DayRange days = grain_days(dimension, cell, &context->clock);
        return days.from != 0 ? formula_during(arena, formula_arg(dimension, 0), period_of_days(days)) : NULL;
    }
    return op == OP_PART     ? part_test(arena, dimension, cell)
           : op == OP_BUCKET ? band_test(arena, dimension, json_object_get_string(cell))
                             : bin_test(arena, dimension, json_object_get_double(cell));
}

/* Sets whether the label in `row` may stand for more than one row of the table, or also for no row. */
static gboolean
find_namesakes(const SourceLookup *lookup, const Table *table, json_object *row, guint column,
               gboolean *has_any, GError **error)
{
    Arena *arena = lookup->context->arena;
    List labels = table_labels(arena, table);
    gboolean is_unnamed = TRUE;
    gboolean is_unique = labels.len == 0 || table_identity(table)->len == 0;
    for (guint i = 0; i < labels.len; i++) {
        is_unnamed = is_unnamed && json_at(row, column + i) == NULL;
        is_unique =
            is_unique || (((const Column *)labels.pdata[i])->unique && json_at(row, column + i) != NULL);
    }
    *has_any = FALSE;
    if (is_unique)
        return TRUE;
    Query namesakes = { table, entity_keys(arena, (Entity){ table }),
                        .filter = values_test(arena, shown_of(arena, (Entity){ table }), row, column),
                        .limit = 2, .all_rows = TRUE };
    g_autoptr(json_object) found = lookup_rows(lookup, &namesakes, error);
    *has_any = json_length(found) + is_unnamed > 1;
    return found != NULL;
}

/* Whether `wider` is `row` with `extra` more cells after the first `width`. */
static gboolean
rows_match(json_object *row, json_object *wider, guint width, guint extra)
{
    for (gsize i = 0; i < json_length(row); i++) {
        json_object *cells[] = { json_at(row, i), json_at(wider, i < width ? i : i + extra) };
        if (g_strcmp0(json_object_get_string(cells[0]), json_object_get_string(cells[1])) != 0)
            return FALSE;
    }
    return TRUE;
}

/* The row of `wider` that is row `index` of `rows`. Rows that look the same go by their order. */
static json_object *
find_same_row(json_object *rows, gsize index, json_object *wider, guint width, guint extra)
{
    json_object *row = json_at(rows, index);
    gsize twins_before = 0;
    for (gsize i = 0; i < index; i++)
        twins_before += rows_match(row, json_at(rows, i), width, 0);
    for (gsize i = 0; i < json_length(wider); i++) {
        if (rows_match(row, json_at(wider, i), width, extra) && twins_before-- == 0)
            return json_at(wider, i);
    }
    return NULL;
}

gboolean
group_hidden_tests(const SourceLookup *lookup, const Query *query, json_object *rows, gsize index,
                   List *tests, GError **error)
{
    QueryContext *context = lookup->context;
    Arena *arena = context->arena;
    List hidden = { 0 };
    guint width = 0;
    FOR_EACH (const Formula, dimension, &query->dimensions) {
        gboolean has_namesakes = FALSE;
        if (dimension->op == OP_ROW && !find_namesakes(lookup, dimension->entity.table, json_at(rows, index),
                                                       width, &has_namesakes, error))
            return FALSE;
        hidden = has_namesakes ? list_concat(arena, hidden, entity_keys(arena, dimension->entity)) : hidden;
        width += dimension_width(context, dimension);
    }
    Query wider = *query;
    FOR_EACH (const Formula, dimension, &query->unshown)
        hidden = dimension->op == OP_ROW ? list_concat(arena, hidden, entity_keys(arena, dimension->entity))
                                         : list_append(arena, hidden, dimension);
    *tests = (List){ 0 };
    if (hidden.len == 0)
        return TRUE;

    wider.dimensions = list_concat(arena, query->dimensions, hidden);
    g_autoptr(json_object) found = lookup_rows(lookup, &wider, error);
    if (found == NULL)
        return FALSE;
    json_object *same = find_same_row(rows, index, found, width,
                                      output_column(context, &wider, wider.dimensions.len) - width);
    FOR_EACH (const Formula, dimension, &hidden) {
        const Formula *test = same != NULL ? group_test(context, dimension, same, width) : NULL;
        if (test == NULL)
            return fail_with(error, ERROR_CONFLICT,
                             "this row looks like another, and the data has changed since, so they cannot be "
                             "told apart; ask the question again");
        *tests = list_append(arena, *tests, test);
        width += dimension_width(context, dimension);
    }
    return TRUE;
}
