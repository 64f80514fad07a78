/* Tells what a measure's parts are: the measure itself in each group, or a numerator and a divisor. */
#include "analysis/why/steps.h"
#include "base/array.h"
#include "semantic/measure.h"
#include "semantic/terms.h"

/* Whether groups may add up to it. Those of a distinct count do only if the data has it so. */
static gboolean
may_add_up(QueryContext *context, const Formula *formula)
{
    Measures measures = { context };
    measures_lower(&measures, formula);
    FOR_EACH (const Measure, measure, &measures.all) {
        if (measure->aggregate->op > OP_SUM || measure->window != WINDOW_NONE)
            return FALSE;
    }
    return measures.fault == NULL && measures.all.len > 0;
}

/* Its one argument that is a measure, as in a rounded ratio or a hundred times one; or NULL. */
static const Formula *
only_measure(const Formula *formula)
{
    const Formula *only = NULL;
    FOR_EACH (const Formula, arg, &formula->args) {
        if (formula_is_aggregated(arg) && only != NULL)
            return NULL;
        only = formula_is_aggregated(arg) ? arg : only;
    }
    return only;
}

static gboolean
split(QueryContext *context, const Formula *formula, const Formula *parts[2])
{
    Arena *arena = context->arena;
    const Formula *first = formula_arg(formula, 0);
    const Formula *second = formula_arg(formula, 1);
    if (formula->op == OP_TERM)
        return split(context, term_expand(context, formula), parts);
    if (formula->op == OP_AVERAGE) {
        parts[0] = formula_aggregate(arena, OP_SUM, formula->entity.table, first);
        parts[1] = formula_aggregate(arena, OP_COUNT, formula->entity.table, first);
        return TRUE;
    }
    if (formula->op == OP_WHERE || formula->op == OP_TIMED) {
        gboolean is_ratio = split(context, first, parts);
        for (guint i = 0; is_ratio && i < 2; i++)
            parts[i] = formula_op(arena, formula->op, parts[i], second);
        return is_ratio;
    }
    if ((formula->op == OP_DIVIDE || formula->op == OP_PERCENT_OF) && formula_is_aggregated(first) &&
        formula_is_aggregated(second)) {
        parts[0] = first;
        parts[1] = second;
        return TRUE;
    }
    const Formula *inner = op_is_aggregate(formula->op) ? NULL : only_measure(formula);
    return inner != NULL && split(context, inner, parts);
}

gboolean
why_split_measure(QueryContext *context, Why *why)
{
    const Formula *parts[2] = { NULL };
    if (!split(context, why->measure, parts))
        return may_add_up(context, why->measure);
    why->numerator = parts[0];
    why->divisor = parts[1];
    return may_add_up(context, parts[0]) && may_add_up(context, parts[1]);
}

const Formula *
why_count_rows(QueryContext *context, Why *why)
{
    Arena *arena = context->arena;
    Measures measures = { context };
    measures_lower(&measures, why->divisor != NULL ? why->divisor : why->measure);
    const Measure *first = measures.all.pdata[0];
    why->counts_rows = first->aggregate->op == OP_COUNT || first->aggregate->op == OP_COUNT_DISTINCT;
    const Formula *count = formula_where(
        arena, formula_aggregate(arena, OP_COUNT, first->aggregate->entity.table, NULL), first->filter);
    return first->time != NULL ? formula_op(arena, OP_TIMED, count, first->time) : count;
}
