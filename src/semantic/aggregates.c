/* Writes each kind of aggregate, also those that an engine has no function for. */
#include "base/array.h"
#include "semantic/compiler.h"

List
aggregation_slots(Arena *arena, List dimension_slots, List aggregations)
{
    FOR_EACH (const Aggregation, aggregation, &aggregations) {
        const Slot *slots[] = { aggregation->value, aggregation->place, aggregation->count };
        for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
            dimension_slots =
                slots[i] != NULL ? list_append(arena, dimension_slots, slots[i]) : dimension_slots;
    }
    return dimension_slots;
}

static gboolean
needs_places(const Compiler *compiler, const Aggregation *aggregation)
{
    Op op = aggregation->measure->aggregate->op;
    return op == OP_NTH || (op == OP_PERCENTILE && *compiler->dialect->values.percentile == '\0');
}

Select *
number_values(Compiler *compiler, Select *select, List dimension_slots, List aggregations)
{
    SqlTree *tree = compiler->tree;
    gboolean is_needed = FALSE;
    FOR_EACH (Aggregation, aggregation, &aggregations) {
        if (!needs_places(compiler, aggregation))
            continue;
        is_needed = TRUE;
        aggregation->place = slot_new(compiler, sql_call(tree, "row_number", NULL), "place", FALSE);
        aggregation->count =
            slot_new(compiler, sql_call(tree, "count", aggregation->value->expr, NULL), "places", FALSE);
        Window *by_value = expr_over(aggregation->place->expr);
        Window *whole = expr_over(aggregation->count->expr);
        g_ptr_array_add(by_value->order_by, sql_sort_key(tree, aggregation->value->expr, FALSE, TRUE));
        FOR_EACH (const Slot, slot, &dimension_slots) {
            g_ptr_array_add(by_value->partition_by, slot->expr);
            g_ptr_array_add(whole->partition_by, slot->expr);
        }
    }
    return is_needed ? layer_wrap(compiler, select, "numbered",
                                  aggregation_slots(compiler->arena, dimension_slots, aggregations))
                     : select;
}

/* The two values beside the wanted place are weighted by how near they are to it, and all others by 0. */
static Expr *
interpolate(const Compiler *compiler, const Aggregation *aggregation, Expr *value, Expr *fraction)
{
    SqlTree *tree = compiler->tree;
    Expr *one = sql_integer(tree, 1);
    Expr *wanted =
        sql_operator(tree, "*", fraction, sql_operator(tree, "-", aggregation->count->expr, one, NULL), NULL);
    Expr *place = sql_operator(tree, "-", aggregation->place->expr, sql_number(tree, "1.0"), NULL);
    Expr *distance = sql_call(tree, "abs", sql_operator(tree, "-", place, wanted, NULL), NULL);
    Expr *weight = sql_template(tree, compiler->dialect->values.greatest, sql_integer(tree, 0),
                                sql_operator(tree, "-", one, distance, NULL), NULL);
    return sql_call(tree, "sum", sql_operator(tree, "*", value, weight, NULL), NULL);
}

/* The places that an exact sum of the formula has, or -1 if it cannot be told. */
static int
decimal_places(const Formula *formula)
{
    if (formula->op == OP_COLUMN) {
        const char *comma =
            formula->column->type == TYPE_DECIMAL ? strchr(formula->column->type_name, ',') : NULL;
        return comma != NULL                           ? (int)g_ascii_strtoull(comma + 1, NULL, 10)
               : formula->column->type == TYPE_INTEGER ? 0
                                                       : -1;
    }
    int places =
        formula->op == OP_SQL && formula->text[strspn(formula->text, "{}0123456789*+-() ")] == '\0' ? 0 : -1;
    FOR_EACH (const Formula, arg, &formula->args)
        places = places < 0 || decimal_places(arg) < 0 ? -1 : places + decimal_places(arg);
    return places;
}

static Expr *
aggregate(const Compiler *compiler, const Aggregation *aggregation)
{
    static const char *const functions[] = { "count", "count", "sum", "avg", "min", "max" };
    SqlTree *tree = compiler->tree;
    const Formula *formula = aggregation->measure->aggregate;
    Expr *value = aggregation->value != NULL ? aggregation->value->expr : sql_star(tree);
    if (formula->op == OP_NTH)
        return sql_call(tree, "max",
                        sql_case(tree,
                                 sql_operator(tree, "=", aggregation->place->expr,
                                              sql_integer(tree, formula->count), NULL),
                                 value, NULL),
                        NULL);
    if (formula->op == OP_PERCENTILE) {
        Expr *fraction = sql_number(
            tree, arena_printf(compiler->arena, "%d.%02d", formula->count / 100, formula->count % 100));
        return aggregation->place != NULL
                   ? interpolate(compiler, aggregation, value, fraction)
                   : sql_template(tree, compiler->dialect->values.percentile, value, fraction, NULL);
    }
    if (formula->op == OP_AVERAGE)
        value = compile_unrounded(compiler, value);
    Expr *call = sql_call(tree, functions[formula->op - OP_COUNT], value, NULL);
    call->distinct = formula->op == OP_COUNT_DISTINCT || aggregation->counts_distinct;
    int places = formula->op == OP_SUM && compiler->dialect->values.adds_decimals_as_floats
                     ? decimal_places(formula_arg(formula, 0))
                     : 0;
    return places > 0 ? sql_call(tree, "round", call, sql_integer(tree, places), NULL) : call;
}

/* The type for a NULL in its place. A whole number gives way to any other kind of number. */
static const char *
type_name_of(const Scope *scope, const Formula *aggregate)
{
    if (aggregate->op < OP_SUM)
        return "integer";
    ValueType type = scope_type(scope, formula_arg(aggregate, 0));
    const Formula *source = scope_source_column(scope, formula_arg(aggregate, 0));
    if (source == NULL)
        return type == TYPE_DATE ? "date" : type == TYPE_TEXT ? "text" : "integer";
    const Profile *profile = profile_of(scope->compiler->context->registry, source->column);
    if (value_type_is_number(type) && !profile->is_interval)
        return "integer";
    gboolean is_decoded =
        profile->dates > DATES_TEXT || (profile->dates != DATES_NONE && profile->missing != NULL);
    return is_decoded && !source->as_stored ? "date" : source->column->type_name;
}

Slot *
compile_aggregate(Scope *scope, const Aggregation *aggregation)
{
    Compiler *compiler = scope->compiler;
    const Measure *measure = aggregation->measure;
    Expr *value = aggregate(compiler, aggregation);
    if (aggregation->scale > 1)
        value = compile_quotient(compiler, value, sql_integer(compiler->tree, aggregation->scale));
    gboolean may_be_null = measure->aggregate->op >= OP_SUM && aggregation->value->may_be_null;
    Slot *slot = slot_new(compiler, value, measure->name, may_be_null);
    slot->type_name = type_name_of(scope, measure->aggregate);
    return slot;
}
