/* What is computed across groups: totals for shares, running totals and moving averages. */
#include "base/array.h"
#include "semantic/compiler.h"

static void
partition_by(Window *window, const QueryOutput *dimension)
{
    FOR_EACH (const Slot, key, &dimension->keys)
        g_ptr_array_add(window->partition_by, key->expr);
}

/* A window along the query's grain of time, within each of its other dimensions. */
static Window *
over_time(const Scope *scope, const Groups *groups, Expr *call, const Slot *sort_key)
{
    Compiler *compiler = scope->compiler;
    const Formula *grain = query_grain(scope->query);
    Window *window = expr_over(call);
    if (grain == NULL)
        compiler_fail(compiler, "a running total or a moving average needs a dimension such as the month");
    FOR_EACH (const QueryOutput, dimension, &groups->dimensions) {
        if (grain == NULL || !formula_equal(dimension->formula, grain))
            partition_by(window, dimension);
        else if (sort_key != NULL)
            g_ptr_array_add(window->order_by, sql_sort_key(compiler->tree, sort_key->expr, FALSE, FALSE));
        else
            g_ptr_array_add(
                window->order_by,
                sql_sort_key(compiler->tree, ((const Slot *)dimension->keys.pdata[0])->expr, FALSE, TRUE));
    }
    return window;
}

static Expr *
measure_over_window(const Scope *scope, const Groups *groups, const Measure *measure)
{
    Compiler *compiler = scope->compiler;
    Expr *call = sql_call(compiler->tree, measure->is_total ? "max" : "sum", measure->slot->expr, NULL);
    if (measure->window == WINDOW_RUNNING) {
        if (!measure_is_additive(compiler->context, measure->aggregate))
            compiler_fail(compiler, "only sums and counts have a running total");
        over_time(scope, groups, call, NULL);
        return call;
    }
    Window *window = expr_over(call);
    guint found = 0;
    FOR_EACH (const QueryOutput, dimension, &groups->dimensions) {
        if (formulas_find(measure->within, dimension->formula) >= 0) {
            partition_by(window, dimension);
            found++;
        }
    }
    if (found < measure->within.len)
        compiler_fail(compiler, "a share is within something that is none of the dimensions");
    return call;
}

/* For a sum or a count, periods with no rows count as 0, from the first that has any. Others skip them. */
static Expr *
moving_average(Scope *scope, const Groups *groups, const Formula *average)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    const Formula *measure = formula_arg(average, 0);
    gboolean adds_up = measure_is_zero_for_no_rows(compiler->context, measure);
    Expr *value = compile_value(scope, measure);
    Expr *call = adds_up ? sql_call(tree, "sum", value, NULL)
                         : sql_call(tree, "avg", compile_unrounded(compiler, value), NULL);
    window_reach_back(over_time(scope, groups, call, groups->grain_number), average->count - 1);
    if (!adds_up || groups->grain_number == NULL)
        return call;
    Expr *first = sql_call(tree, "min", groups->grain_number->expr, NULL);
    expr_over(first);
    Expr *so_far = sql_operator(tree, "+", sql_operator(tree, "-", groups->grain_number->expr, first, NULL),
                                sql_integer(tree, 1), NULL);
    Expr *periods =
        sql_template(tree, compiler->dialect->values.least, sql_integer(tree, average->count), so_far, NULL);
    Expr *quotient = compile_quotient(compiler, call, periods);
    /* Engines differ on the least of a number and NULL. */
    const Slot *number = groups->grain_number;
    return number->may_be_null ? sql_case(tree, sql_is_null(tree, number->expr, TRUE), quotient, NULL)
                               : quotient;
}

static void
add_moving_averages(Scope *scope, const Groups *groups, const Formula *formula)
{
    Compiler *compiler = scope->compiler;
    if (formula->op != OP_MOVING_AVERAGE) {
        FOR_EACH (const Formula, arg, &formula->args)
            add_moving_averages(scope, groups, arg);
        return;
    }
    if (formula_find(formula_arg(formula, 0), OP_MOVING_AVERAGE) != NULL)
        compiler_fail(compiler, "a moving average cannot be of another");
    Slot *slot = slot_new(compiler, moving_average(scope, groups, formula), "moving_average", TRUE);
    scope->known = list_append(compiler->arena, scope->known, output_of_slot(compiler, formula, slot));
}

/* MySQL does not find a grouped expression inside another, so such a formula needs a layer of its own. */
static gboolean
holds_dimension(const Groups *groups, const Formula *formula)
{
    FOR_EACH (const Formula, arg, &formula->args) {
        FOR_EACH (const QueryOutput, dimension, &groups->dimensions) {
            if (formula_equal(dimension->formula, arg))
                return TRUE;
        }
        if (holds_dimension(groups, arg))
            return TRUE;
    }
    return FALSE;
}

void
compile_windows(Scope *scope, Groups *groups, List measures, List formulas)
{
    Compiler *compiler = scope->compiler;
    gboolean is_needed = FALSE;
    List slots = outputs_slots(compiler->arena, groups->dimensions);
    FOR_EACH (const Measure, measure, &measures) {
        is_needed |= measure->window != WINDOW_NONE || measure->lookback > 0;
        slots = list_append(compiler->arena, slots, measure->slot);
        if (measure->window != WINDOW_NONE && measure->lookback > 0)
            compiler_fail(compiler, "a moving average cannot be of a share or a running total");
    }
    FOR_EACH (const Formula, formula, &formulas)
        is_needed |= holds_dimension(groups, formula);
    if (!is_needed)
        return;
    slots = groups->grain_number != NULL ? list_append(compiler->arena, slots, groups->grain_number) : slots;
    slots = groups->is_listed != NULL ? list_append(compiler->arena, slots, groups->is_listed) : slots;
    scope->select = groups->select = layer_wrap(compiler, groups->select, "totals", slots);
    groups->is_grouped = FALSE;
    FOR_EACH (const Measure, measure, &measures) {
        if (measure->window != WINDOW_NONE)
            measure->slot->expr = measure_over_window(scope, groups, measure);
    }
    FOR_EACH (const Formula, formula, &formulas)
        add_moving_averages(scope, groups, formula);
}
