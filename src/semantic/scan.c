/* Aggregates the rows of one table, or of another query, for each group. */
#include "base/array.h"
#include "semantic/compiler.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

/* One measure while it is scanned. */
typedef struct {
    Measure *measure;
    Slot *value; /* of one row; NULL to count all rows */
    Slot *place; /* of that value among its group's, and their number */
    Slot *count;
    guint scale; /* by which the aggregate is still to be divided */
} Aggregation;

static gboolean
reaches_many(Compiler *compiler, const Table *table, const Formula *formula)
{
    if (formula_is_condition(formula))
        return FALSE;
    if (formula->op == OP_TERM)
        return reaches_many(compiler, table, term_expand(compiler->context, formula));
    const Path *path =
        formula->entity.table != NULL ? path_find(compiler->context, table, formula->entity) : NULL;
    gboolean many = path != NULL && path->fans_out;
    FOR_EACH (const Formula, arg, &formula->args)
        many = many || (formula->op != OP_ROLLUP && reaches_many(compiler, table, arg));
    return many;
}

gboolean
measure_is_repeated(Compiler *compiler, const Measure *measure, List dimensions)
{
    const Table *table = measure->aggregate->entity.table;
    FOR_EACH (const Formula, dimension, &dimensions) {
        if (table != NULL && reaches_many(compiler, table, dimension))
            return TRUE;
    }
    return FALSE;
}

static gboolean
counts_keys(const Measure *measure)
{
    const Formula *aggregate = measure->aggregate;
    return aggregate->op == OP_COUNT && aggregate->args.len == 0 &&
           table_identity(aggregate->entity.table)->len == 1;
}

/* Whether repeated rows must first be made one again. */
static gboolean
needs_single_rows(Compiler *compiler, const Measure *measure, List dimensions)
{
    Op op = measure->aggregate->op;
    return measure_is_repeated(compiler, measure, dimensions) && op != OP_COUNT_DISTINCT &&
           op != OP_MINIMUM && op != OP_MAXIMUM && !counts_keys(measure);
}

gboolean
measures_share_scan(Compiler *compiler, const Measure *a, const Measure *b, List dimensions)
{
    return a->aggregate->entity.table == b->aggregate->entity.table && formula_equal(a->time, b->time) &&
           needs_single_rows(compiler, a, dimensions) == needs_single_rows(compiler, b, dimensions);
}

static Scope
open_rows(Compiler *compiler, const Query *query, const Measure *first)
{
    const Table *table = first->aggregate->entity.table;
    if ((table == NULL) != (query->from != NULL))
        compiler_fail(compiler, table == NULL ? "an aggregate names no table"
                                              : "an aggregate of another query's rows names a table");
    if (table != NULL) {
        Scope scope = scope_of_table(compiler, query, table);
        scope.time = first->time != NULL ? first->time : query->time;
        return scope;
    }
    Scope scope = { compiler, query, .time = query->time };
    scope.select = query->from != NULL ? compile_select(compiler, query->from, &scope.known)
                                       : select_new(compiler->tree, NULL);
    scope.select =
        layer_wrap(compiler, scope.select, "inner_rows", outputs_slots(compiler->arena, scope.known));
    return scope;
}

static Aggregation *
prepare(Scope *scope, Measure *measure, gboolean is_repeated, Expr *own_rows)
{
    Compiler *compiler = scope->compiler;
    const Formula *aggregate = measure->aggregate;
    const Formula *argument = formula_arg(aggregate, 0);
    const Formula *column =
        argument != NULL && argument->op == OP_COLUMN ? scope_plain_column(scope, argument) : NULL;
    Aggregation aggregation = { measure, .scale = 1 };
    Expr *value = NULL;
    if (column != NULL && aggregate->op >= OP_SUM &&
        profile_of(compiler->context->registry, column->column)->scale > 1) {
        aggregation.scale = profile_of(compiler->context->registry, column->column)->scale;
        value = compile_unscaled(scope, column);
    } else if (argument != NULL) {
        value = compile_value(scope, argument);
    } else if (is_repeated && counts_keys(measure)) {
        value = compile_value(scope, formula_row(compiler->arena, aggregate->entity));
    }
    if (own_rows != NULL)
        value =
            sql_case(compiler->tree, own_rows, value != NULL ? value : sql_integer(compiler->tree, 1), NULL);
    aggregation.value = value != NULL ? slot_new(compiler, value, measure->name, TRUE) : NULL;
    return arena_copy(compiler->arena, &aggregation);
}

static List
row_slots(Arena *arena, List dimension_slots, List aggregations)
{
    FOR_EACH (const Aggregation, aggregation, &aggregations) {
        const Slot *slots[] = { aggregation->value, aggregation->place, aggregation->count };
        for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
            dimension_slots =
                slots[i] != NULL ? list_append(arena, dimension_slots, slots[i]) : dimension_slots;
    }
    return dimension_slots;
}

/* A film with two actors of one name is still one film in that name's group. */
static Select *
make_rows_single(Scope *scope, List dimension_slots, List aggregations)
{
    Compiler *compiler = scope->compiler;
    const Table *table = scope->root->table;
    if (table_identity(table)->len == 0)
        compiler_fail(compiler,
                      "a row of %s may be in several groups, and it has no key to count it once in each",
                      table->display);
    FOR_EACH (const Column, column, table_identity(table))
        select_group_by(scope->select, sql_column(scope->root->relation, column->name));
    FOR_EACH (const Slot, slot, &dimension_slots)
        select_group_by(scope->select, slot->expr);
    FOR_EACH (const Aggregation, aggregation, &aggregations) {
        Slot *value = aggregation->value;
        if (value != NULL && aggregation->measure->aggregate->op == OP_COUNT)
            value->expr = sql_case(compiler->tree, sql_is_null(compiler->tree, value->expr, TRUE),
                                   sql_integer(compiler->tree, 1), NULL);
        if (value != NULL)
            value->expr = sql_call(compiler->tree, "max", value->expr, NULL);
    }
    return layer_wrap(compiler, scope->select, "single_rows",
                      row_slots(compiler->arena, dimension_slots, aggregations));
}

static gboolean
needs_places(const Compiler *compiler, const Aggregation *aggregation)
{
    Op op = aggregation->measure->aggregate->op;
    return op == OP_NTH || (op == OP_PERCENTILE && *compiler->dialect->values.percentile == '\0');
}

static Select *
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
                                  row_slots(compiler->arena, dimension_slots, aggregations))
                     : select;
}

/* The two values beside the wanted place are weighted by how near they are to it, and all others by 0. */
static Expr *
interpolate(const Compiler *compiler, const Aggregation *aggregation, Expr *fraction)
{
    SqlTree *tree = compiler->tree;
    Expr *one = sql_integer(tree, 1);
    Expr *wanted =
        sql_operator(tree, "*", fraction, sql_operator(tree, "-", aggregation->count->expr, one, NULL), NULL);
    Expr *place = sql_operator(tree, "-", aggregation->place->expr, sql_number(tree, "1.0"), NULL);
    Expr *distance = sql_call(tree, "abs", sql_operator(tree, "-", place, wanted, NULL), NULL);
    Expr *weight = sql_template(tree, compiler->dialect->values.greatest, sql_integer(tree, 0),
                                sql_operator(tree, "-", one, distance, NULL), NULL);
    return sql_call(tree, "sum", sql_operator(tree, "*", aggregation->value->expr, weight, NULL), NULL);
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
aggregate(const Compiler *compiler, const Aggregation *aggregation, gboolean counts_distinct)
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
                   ? interpolate(compiler, aggregation, fraction)
                   : sql_template(tree, compiler->dialect->values.percentile, value, fraction, NULL);
    }
    Expr *call = sql_call(tree, functions[formula->op - OP_COUNT], value, NULL);
    call->distinct = formula->op == OP_COUNT_DISTINCT || counts_distinct;
    int places = formula->op == OP_SUM && compiler->dialect->values.adds_decimals_as_floats
                     ? decimal_places(formula_arg(formula, 0))
                     : 0;
    return places > 0 ? sql_call(tree, "round", call, sql_integer(tree, places), NULL) : call;
}

/* The type for a NULL in its place: any whole number gives way to the measure's own kind of number. */
static const char *
type_name_of(Scope *scope, const Formula *aggregate)
{
    const Formula *argument = formula_arg(aggregate, 0);
    const Formula *column = aggregate->op >= OP_SUM ? scope_plain_column(scope, argument) : NULL;
    const Profile *profile =
        column != NULL ? profile_of(scope->compiler->context->registry, column->column) : NULL;
    if (profile == NULL || (value_type_is_number(profile->type) && !profile->is_interval))
        return "integer";
    return profile->dates > DATES_TEXT ? "date" : column->column->type_name;
}

/* Only rows that some measure counts make a group. Gives each measure's own condition, or NULLs if they are
 * one. */
static GPtrArray *
filter_rows(Scope *scope, const Scan *scan)
{
    Compiler *compiler = scope->compiler;
    if (scan->row_filter != NULL)
        select_where(scope->select, compile_condition(scope, scan->row_filter, FALSE));
    if (scan->days.from != 0 || scan->days.until != 0) {
        const Formula *time = formula_new(compiler->arena, (Formula){ OP_TIME });
        select_where(scope->select,
                     compile_condition(
                         scope, formula_during(compiler->arena, time, period_of_days(scan->days)), FALSE));
    }
    List formulas = scan->row_filter != NULL
                        ? list_append(compiler->arena, scan->dimensions, scan->row_filter)
                        : scan->dimensions;
    const Formula *common = ((const Measure *)scan->measures.pdata[0])->filter;
    const Formula *any = NULL;
    gboolean all_have_one = TRUE;
    gboolean all_alike = TRUE;
    FOR_EACH (const Measure, measure, &scan->measures) {
        all_have_one &= measure->filter != NULL;
        all_alike &= formula_equal(measure->filter, common);
        any = formula_or(compiler->arena, any, measure->filter);
        if (measure->filter != NULL)
            formulas = list_append(compiler->arena, formulas, measure->filter);
    }
    if (all_have_one)
        select_where(scope->select, compile_condition(scope, any, FALSE));
    if (scope->root != NULL)
        scope_skip_marked_rows(
            scope, scope->time != NULL ? list_append(compiler->arena, formulas, scope->time) : formulas);

    GPtrArray *own = g_ptr_array_new();
    FOR_EACH (const Measure, measure, &scan->measures)
        g_ptr_array_add(own, all_alike || measure->filter == NULL
                                 ? NULL
                                 : compile_condition(scope, measure->filter, FALSE));
    return own;
}

Groups
compile_scan(Compiler *compiler, const Query *query, const Scan *scan)
{
    Arena *arena = compiler->arena;
    const Measure *first = scan->measures.pdata[0];
    Scope scope = open_rows(compiler, query, first);
    scope.shift = scan->shift;
    scope.many = MANY_OPTIONAL;
    Groups groups = { .is_grouped = TRUE };
    FOR_EACH (const Formula, dimension, &scan->dimensions)
        groups.dimensions = list_append(arena, groups.dimensions, compile_output(&scope, dimension));
    List slots = outputs_slots(arena, groups.dimensions);
    if (scan->numbers_grain) {
        groups.grain_number =
            slot_new(compiler, compile_grain_number(&scope, query_grain(query)), "period_number", TRUE);
        slots = list_append(arena, slots, groups.grain_number);
    }
    scope.many = MANY_REFUSED;
    scope.shift = (Baseline){ 0 };
    g_autoptr(GPtrArray) own_rows = filter_rows(&scope, scan);

    gboolean is_repeated = measure_is_repeated(compiler, first, scan->dimensions);
    List aggregations = { 0 };
    FOR_EACH (Measure, measure, &scan->measures)
        aggregations = list_append(arena, aggregations,
                                   prepare(&scope, measure, is_repeated, own_rows->pdata[aggregations.len]));
    groups.select = needs_single_rows(compiler, first, scan->dimensions)
                        ? make_rows_single(&scope, slots, aggregations)
                        : scope.select;
    groups.select = number_values(compiler, groups.select, slots, aggregations);

    FOR_EACH (const Slot, slot, &slots)
        select_group_by(groups.select, slot->expr);
    FOR_EACH (const Aggregation, aggregation, &aggregations) {
        Measure *measure = aggregation->measure;
        Expr *value = aggregate(compiler, aggregation, is_repeated && counts_keys(measure));
        if (aggregation->scale > 1)
            value = compile_quotient(compiler, value, sql_integer(compiler->tree, aggregation->scale));
        measure->slot = slot_new(compiler, value, measure->name, TRUE);
        measure->slot->type_name = type_name_of(&scope, measure->aggregate);
    }
    return groups;
}
