/* Aggregates the rows of one table, or of another query, for each group. */
#include "base/array.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

/* `time` is what OP_TIME stands for, or NULL. */
static gboolean
reaches_many(Compiler *compiler, const Table *table, const Formula *formula, const Formula *time)
{
    if (table == NULL || formula == NULL || formula_is_condition(formula))
        return FALSE;
    if (formula->op == OP_TIME)
        return reaches_many(compiler, table, time, NULL);
    if (formula->op == OP_TERM)
        return reaches_many(compiler, table, term_expand(compiler->context, formula), time);
    const Path *path =
        formula->entity.table != NULL ? path_find(compiler->context, table, formula->entity) : NULL;
    gboolean many = path != NULL && path->fans_out;
    FOR_EACH (const Formula, arg, &formula->args)
        many = many || (formula->op != OP_ROLLUP && reaches_many(compiler, table, arg, time));
    return many;
}

gboolean
measure_is_repeated(Compiler *compiler, const Measure *measure, List dimensions)
{
    const Table *table = measure->aggregate->entity.table;
    FOR_EACH (const Formula, dimension, &dimensions) {
        if (reaches_many(compiler, table, dimension, measure->time))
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
           formulas_equal(a->marks, b->marks) &&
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
        scope.time = first->time;
        return scope;
    }
    Scope scope = { compiler, query, .time = first->time };
    scope.select = query->from != NULL && compiler_take_step(compiler)
                       ? compile_select(compiler, query->from, &scope.known)
                       : select_new(compiler->tree, NULL);
    scope.select =
        layer_wrap(compiler, scope.select, "inner_rows", outputs_slots(compiler->arena, scope.known));
    return scope;
}

static void
check_argument(Scope *scope, const Measure *measure, const Formula *argument)
{
    Op op = measure->aggregate->op;
    const Table *table = measure->aggregate->entity.table;
    if (formula_is_condition(argument) && op == OP_COUNT)
        compiler_fail(scope->compiler, "a count of the rows that meet a condition takes that in a \"where\"");
    if (op == OP_SUM || op == OP_AVERAGE || op == OP_PERCENTILE)
        scope_require_number(scope, argument, op == OP_SUM ? "be added up" : "be averaged");
    /* A dimension may have joined those rows already, in which case no join would refuse them. */
    if (reaches_many(scope->compiler, table, argument, measure->time))
        compiler_fail(scope->compiler, "each row of %s has many values of %s, so there is no one to take",
                      table->display, formula_heading(scope->compiler->context, argument));
}

static Aggregation *
prepare(Scope *scope, Measure *measure, gboolean is_repeated, Expr *own_rows)
{
    Compiler *compiler = scope->compiler;
    const Formula *aggregate = measure->aggregate;
    const Formula *argument = formula_arg(aggregate, 0);
    const Formula *column =
        argument != NULL && argument->op == OP_COLUMN ? scope_plain_column(scope, argument) : NULL;
    Aggregation aggregation = { measure, .scale = 1, .counts_distinct = is_repeated && counts_keys(measure) };
    if (argument != NULL)
        check_argument(scope, measure, argument);
    Expr *value = NULL;
    if (column != NULL && aggregate->op >= OP_SUM &&
        profile_of(compiler->context->registry, column->column)->scale > 1) {
        aggregation.scale = profile_of(compiler->context->registry, column->column)->scale;
        value = compile_unscaled(scope, column);
    } else if (argument != NULL) {
        value = compile_value(scope, argument);
    } else if (aggregation.counts_distinct) {
        value = compile_value(scope, formula_row(compiler->arena, aggregate->entity));
    }
    if (own_rows != NULL)
        value =
            sql_case(compiler->tree, own_rows, value != NULL ? value : sql_integer(compiler->tree, 1), NULL);
    gboolean may_be_null = own_rows != NULL || argument == NULL || scope_may_be_null(scope, argument);
    aggregation.value = value != NULL ? slot_new(compiler, value, measure->name, may_be_null) : NULL;
    return arena_copy(compiler->arena, &aggregation);
}

static List
identity_slots(const Scope *scope)
{
    Compiler *compiler = scope->compiler;
    const Table *table = scope->root->table;
    if (table_identity(table)->len == 0)
        compiler_fail(compiler,
                      "a row of %s may be in several groups, and it has no key to count it once in each",
                      table->display);
    List slots = { 0 };
    FOR_EACH (const Column, column, table_identity(table))
        slots = list_append(
            compiler->arena, slots,
            slot_new(compiler, sql_column(scope->root->relation, column->name), column->name, FALSE));
    return slots;
}

/* A film with two actors of one name is still one film in that name's group. */
static void
make_rows_single(const Compiler *compiler, Select *select, List keys, List aggregations)
{
    FOR_EACH (const Slot, key, &keys)
        select_group_by(select, key->expr);
    FOR_EACH (const Aggregation, aggregation, &aggregations) {
        Slot *value = aggregation->value;
        if (value != NULL && aggregation->measure->aggregate->op == OP_COUNT)
            value->expr = sql_case(compiler->tree, sql_is_null(compiler->tree, value->expr, TRUE),
                                   sql_integer(compiler->tree, 1), NULL);
        if (value != NULL)
            value->expr = sql_call(compiler->tree, "max", value->expr, NULL);
    }
}

/* Keeps the rows that some measure counts. Returns whether all measures count the same rows. */
static gboolean
filter_rows(Scope *scope, const Scan *scan)
{
    Compiler *compiler = scope->compiler;
    if (scan->row_filter != NULL)
        select_where(scope->select, compile_condition(scope, scan->row_filter, FALSE));
    if (scan->days.from != 0 || scan->days.until != 0) {
        const Formula *time = formula_new(compiler->arena, (Formula){ OP_TIME });
        const Formula *during = formula_during(compiler->arena, time, period_of_days(scan->days));
        select_where(scope->select, compile_condition(scope, during, FALSE));
    }
    const Measure *first = scan->measures.pdata[0];
    const Formula *any = NULL;
    gboolean all_have_one = TRUE;
    gboolean all_alike = TRUE;
    FOR_EACH (const Measure, measure, &scan->measures) {
        all_have_one &= measure->filter != NULL;
        all_alike &= formula_equal(measure->filter, first->filter);
        any = formula_or(compiler->arena, any, measure->filter);
    }
    if (all_have_one)
        select_where(scope->select, compile_condition(scope, any, FALSE));
    select_where(scope->select, compile_unmarked(scope, first->marks));
    return all_alike;
}

/* Gives a SELECT that is ready to be grouped by the `slots`, and an Aggregation for each measure. */
static Select *
prepare_rows(Scope *scope, const Scan *scan, List slots, List *aggregations)
{
    Compiler *compiler = scope->compiler;
    Arena *arena = compiler->arena;
    const Measure *first = scan->measures.pdata[0];
    gboolean all_alike = filter_rows(scope, scan);
    gboolean is_repeated = measure_is_repeated(compiler, first, scan->dimensions);
    guint subqueries = compiler->subqueries;
    FOR_EACH (Measure, measure, &scan->measures) {
        Expr *own_rows =
            all_alike || measure->filter == NULL ? NULL : compile_condition(scope, measure->filter, FALSE);
        *aggregations = list_append(arena, *aggregations, prepare(scope, measure, is_repeated, own_rows));
    }
    gboolean makes_single = needs_single_rows(compiler, first, scan->dimensions);
    List keys = makes_single ? list_concat(arena, identity_slots(scope), slots) : slots;
    Select *select = scope->select;
    /* MariaDB refuses an aggregate whose argument reads a WITH query that has aggregates of its own. */
    if (compiler->subqueries > subqueries)
        select = layer_wrap(compiler, select, "counted_rows", aggregation_slots(arena, keys, *aggregations));
    if (makes_single) {
        make_rows_single(compiler, select, keys, *aggregations);
        select = layer_wrap(compiler, select, "single_rows", aggregation_slots(arena, slots, *aggregations));
    }
    return number_values(compiler, select, slots, *aggregations);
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
        groups.dimensions = list_append(arena, groups.dimensions,
                                        scan->all_measures.len > 0 && dimension == query_grain(query)
                                            ? scope_join_periods(&scope, scan)
                                            : compile_output(&scope, dimension));
    List slots = outputs_slots(arena, groups.dimensions);
    if (scan->numbers_grain) {
        const Formula *grain = query_grain(query);
        groups.grain_number = slot_new(compiler, compile_grain_number(&scope, grain), "period_number",
                                       scope_may_be_null(&scope, grain));
        slots = list_append(arena, slots, groups.grain_number);
    }
    scope.many = MANY_REFUSED;
    scope.shift = (Baseline){ 0 };
    List aggregations = { 0 };
    groups.select = prepare_rows(&scope, scan, slots, &aggregations);
    FOR_EACH (const Slot, slot, &slots)
        select_group_by(groups.select, slot->expr);
    FOR_EACH (const Aggregation, aggregation, &aggregations)
        aggregation->measure->slot = compile_aggregate(&scope, aggregation);
    return groups;
}
