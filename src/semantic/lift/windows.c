/*
 * Lifts shares and running totals. LAG and frames of rows are refused: they count the periods that have rows,
 * where a query counts all, so the two part ways at the first empty month.
 */
#include "base/array.h"
#include "semantic/lift/lifter.h"
#include "semantic/measure.h"

const Window *
window_meant(const Expr *call)
{
    const Window *own = call->window;
    FOR_EACH (const Window, named, call->select->windows) {
        if (own->base != NULL && own->order_by->len == 0 && own->frame == NULL && named->base == NULL &&
            named->name->length == own->base->length &&
            g_ascii_strncasecmp(named->name->start, own->base->start, own->base->length) == 0)
            return named;
    }
    return own;
}

/* Until it is divided by, a total is an OP_SHARE with a `count`. */
gboolean
formula_is_total(const Formula *formula)
{
    return formula->op == OP_SHARE && formula->count == 1;
}

gboolean
formula_holds_total(const Formula *formula)
{
    gboolean holds = formula_is_total(formula);
    FOR_EACH (const Formula, arg, &formula->args)
        holds = holds || formula_holds_total(arg);
    return holds;
}

static List
lift_window_keys(LiftBlock *block, const GPtrArray *keys, const SelectFrame *frame, gboolean sorts)
{
    List formulas = { 0 };
    FOR_EACH (const Expr, key, keys) {
        LiftedColumn column = { .source = place(key, frame) };
        lift_column(block, &column);
        if (key->descending || (sorts && column.is_resorted) || column.is_partial ||
            column_merges_values(&column))
            block_refuse(block, "a window in this order");
        FOR_EACH (const Formula, formula, &column.formulas)
            formulas_add_once(block->arena, &formulas, formula);
    }
    return formulas;
}

static gboolean
runs_from_start(const Window *window)
{
    FOR_EACH (const Expr, bound, window->bounds) {
        if (!expr_is(bound, bound == window->bounds->pdata[0] ? "unbounded preceding" : "current row"))
            return FALSE;
    }
    return TRUE;
}

/* A query's running total goes along its one grain, and within each of its other dimensions. */
static gboolean
runs_along_time(const LiftBlock *block, List along, List within)
{
    const Formula *grain = along.len == 1 ? along.pdata[0] : NULL;
    gboolean runs = grain != NULL && grain->op == OP_GRAIN && formulas_find(within, grain) < 0;
    FOR_EACH (const Formula, key, &block->keys)
        runs =
            runs && (formula_equal(key, grain) || (key->op != OP_GRAIN && formulas_find(within, key) >= 0));
    return runs;
}

const Formula *
lift_window(LiftBlock *block, Placed call)
{
    Arena *arena = block->arena;
    const Window *window = window_meant(call.expr);
    if (!placed_is(call, "sum") || call.expr->args->len != 1 || window->base != NULL ||
        block->grouped == NULL || (block->has_window && block->window_depth != call.frame->depth))
        return block_refuse(block, "%s over a window", call.expr->text);
    Scaled scaled = scaled_of(arena, lift_value(block, placed_arg(call, 0)));
    if (scaled.core == NULL || !measure_is_additive(block->lifter->context, scaled.core))
        return block_refuse(block, "a window over what does not add up");
    block->has_window = TRUE;
    block->window_depth = call.frame->depth;
    List within = lift_window_keys(block, window->partition_by, call.frame, FALSE);
    List along = lift_window_keys(block, window->order_by, call.frame, TRUE);
    List measure = list_append(arena, (List){ 0 }, scaled.core);
    if (along.len == 0 && window->frame == NULL)
        scaled.core =
            formula_new(arena, (Formula){ OP_SHARE, list_concat(arena, measure, within), .count = 1 });
    else if (runs_from_start(window) && runs_along_time(block, along, within))
        scaled.core = formula_new(arena, (Formula){ OP_RUNNING_TOTAL, measure });
    else
        return block_refuse(block, "a window that counts rows");
    return scaled_formula(arena, scaled);
}
