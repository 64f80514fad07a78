#include "semantic/measure.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "catalog/term_calls.h"
#include "semantic/headings.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

static gboolean
measure_equal(const Measure *a, const Measure *b)
{
    return a->term == b->term && a->earlier == b->earlier && a->lookback == b->lookback &&
           a->window == b->window && formula_equal(a->aggregate, b->aggregate) &&
           formula_equal(a->filter, b->filter) && formula_equal(a->time, b->time) &&
           formulas_equal(a->within, b->within);
}

static const Formula *
lower_aggregate(Measures *measures, const Formula *aggregate, Measure outer)
{
    Arena *arena = measures->context->arena;
    outer.aggregate = aggregate;
    Formula leaf = { aggregate->op, .entity = aggregate->entity };
    FOR_EACH (Measure, known, &measures->all)
        leaf.measure = measure_equal(known, &outer) ? known : leaf.measure;
    if (leaf.measure == NULL) {
        outer.name = outer.name != NULL ? outer.name : formula_heading(measures->context, aggregate);
        outer.name = outer.earlier ? arena_printf(arena, "earlier_%s", outer.name) : outer.name;
        leaf.measure = arena_copy(arena, &outer);
        measures->all = list_append(arena, measures->all, leaf.measure);
    }
    return formula_new(arena, leaf);
}

/* Sets the fault for a nesting that has no meaning. After one, ops that lower their argument twice stop. */
static gboolean
is_refused(Measures *measures, Op op, const Measure *outer)
{
    gboolean compares = op == OP_EARLIER || op == OP_CHANGE || op == OP_GROWTH;
    if (compares && outer->earlier)
        measures->fault = "a comparison cannot be of another comparison";
    if (op == OP_SHARE && outer->window == WINDOW_TOTAL)
        measures->fault = "a share cannot be of another share";
    if (op == OP_RUNNING_TOTAL && outer->window == WINDOW_RUNNING)
        measures->fault = "a running total cannot be of another running total";
    return measures->fault != NULL && (compares || op == OP_SHARE);
}

/* `outer` holds the filter, time and window that enclosing formulas give each aggregate in this one. */
static const Formula *
lower(Measures *measures, const Formula *formula, Measure outer)
{
    Arena *arena = measures->context->arena;
    if (!formula_is_aggregated(formula))
        return formula;
    if (op_is_aggregate(formula->op))
        return lower_aggregate(measures, formula, outer);
    if (is_refused(measures, formula->op, &outer))
        return formula_number(arena, "0");
    const Formula *first = formula_arg(formula, 0);
    const Formula *earlier = formula_op(arena, OP_EARLIER, first, NULL);
    switch (formula->op) {
    case OP_TERM:
        outer.name = formula_heading(measures->context, formula);
        outer.term = formula->term;
        return lower(measures, term_expand(measures->context, formula), outer);
    case OP_WHERE:
        outer.filter = formula_and(arena, outer.filter, formula_arg(formula, 1));
        return lower(measures, first, outer);
    case OP_TIMED:
        outer.time = formula_arg(formula, 1);
        return lower(measures, first, outer);
    case OP_EARLIER:
        outer.earlier = TRUE;
        return lower(measures, first, outer);
    case OP_CHANGE:
        return lower(measures, formula_op(arena, OP_SUBTRACT, first, earlier), outer);
    case OP_GROWTH: {
        /* From a loss to a smaller loss is growth too. */
        Formula size = { OP_SQL, list_append(arena, (List){ 0 }, earlier), .text = "ABS({0})" };
        return lower(measures,
                     formula_op(arena, OP_PERCENT_OF, formula_op(arena, OP_CHANGE, first, NULL),
                                formula_new(arena, size)),
                     outer);
    }
    case OP_SHARE: {
        const Formula *part = lower(measures, first, outer);
        outer.window = WINDOW_TOTAL;
        outer.within = list_without(arena, formula->args, 0);
        return formula_op(arena, OP_PERCENT_OF, part, lower(measures, first, outer));
    }
    case OP_RUNNING_TOTAL:
        /* A share of a running total is of the whole, not of the running total itself. */
        outer.window = outer.window == WINDOW_TOTAL ? WINDOW_TOTAL : WINDOW_RUNNING;
        return lower(measures, first, outer);
    case OP_MOVING_AVERAGE:
        outer.lookback = formula->count - 1;
        break;
    default:
        break;
    }
    List args = { 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        args = list_append(arena, args, lower(measures, arg, outer));
    return formula_with_args(arena, formula, args);
}

const Formula *
measures_lower(Measures *measures, const Formula *formula)
{
    return lower(measures, formula, (Measure){ 0 });
}

gboolean
measure_is_additive(QueryContext *context, const Formula *formula)
{
    const Formula *first = formula_arg(formula, 0);
    const Formula *second = formula_arg(formula, 1);
    switch (formula->op) {
    case OP_COUNT:
    case OP_SUM:
        return formula->span == NULL || formula->span->reach == REACH_OWN_PERIOD;
    case OP_TERM:
        return formula_is_aggregated(formula) && measure_is_additive(context, term_expand(context, formula));
    case OP_WHERE:
    case OP_TIMED:
    case OP_EARLIER:
    case OP_CHANGE:
        return measure_is_additive(context, first);
    case OP_ADD:
    case OP_SUBTRACT:
        return measure_is_additive(context, first) && measure_is_additive(context, second);
    case OP_MULTIPLY:
        return (first->op == OP_NUMBER && measure_is_additive(context, second)) ||
               (second->op == OP_NUMBER && measure_is_additive(context, first));
    case OP_DIVIDE:
        return second->op == OP_NUMBER && measure_is_additive(context, first);
    default:
        return FALSE;
    }
}

List
measure_tables(QueryContext *context, const Formula *formula)
{
    Measures measures = { context };
    measures_lower(&measures, formula);
    List tables = { 0 };
    FOR_EACH (const Measure, measure, &measures.all) {
        const Table *table = measure->aggregate->entity.table;
        if (table != NULL && !list_has(tables, table))
            tables = list_append(context->arena, tables, table);
    }
    return tables;
}

List
measure_usual_times(QueryContext *context, const Formula *formula)
{
    Measures measures = { context };
    measures_lower(&measures, formula);
    List times = { 0 };
    FOR_EACH (const Measure, measure, &measures.all) {
        const Formula *aggregate = measure->aggregate;
        const Formula *time = aggregate->column != NULL ? formula_column(context->arena, aggregate->column)
                              : aggregate->entity.table != NULL
                                  ? time_of_table(context, aggregate->entity.table)
                                  : NULL;
        if (time != NULL && formulas_find(times, time) < 0)
            times = list_append(context->arena, times, time);
    }
    return times;
}

gboolean
measure_is_zero_for_no_rows(QueryContext *context, const Formula *formula)
{
    const Formula *column = formula_find(formula, OP_COLUMN);
    if (column != NULL && profile_of(context->registry, column->column)->is_interval)
        return FALSE;
    while (formula->op == OP_WHERE || formula->op == OP_TIMED)
        formula = formula_arg(formula, 0);
    return (formula->op >= OP_COUNT && formula->op <= OP_SUM) || measure_is_additive(context, formula);
}
