/* Lifts what sorts and cuts the rows: ORDER BY, LIMIT, and the ways to keep the best of each group. */
#include "base/array.h"
#include "semantic/lift/lifter.h"

static guint
count_of(const LiftBlock *block, const Expr *expr)
{
    guint64 count = 0;
    if (expr != NULL &&
        (expr->kind != EXPR_NUMBER || !g_ascii_string_to_unsigned(expr->text, 10, 0, G_MAXINT, &count, NULL)))
        block_refuse(block, "a limit that is no number");
    return (guint)count;
}

/* `x IS NULL, x` and its longer form put the missing values last, as a query does anyway. */
static gboolean
puts_missing_last(const GPtrArray *keys, guint index, const SelectFrame *frame)
{
    const Expr *key = keys->pdata[index];
    gboolean is_case = expr_is(key, "case") && !key->has_operand && key->args->len == 3 &&
                       placed_is_number((Placed){ expr_arg(key, 1) }, 1) &&
                       placed_is_number((Placed){ expr_arg(key, 2) }, 0);
    const Expr *test = is_case ? expr_arg(key, 0) : key;
    return index + 1 < keys->len && !key->descending && expr_is(test, "is") && !test->negated &&
           expr_is(expr_arg(test, 1), "null") &&
           placed_are_alike(place(expr_arg(test, 0), frame), place(keys->pdata[index + 1], frame));
}

/* Where nothing is cut, an order is only for the eye, and the query's own will do for months and bands. */
static void
add_sort_keys(LiftBlock *block, const GPtrArray *keys, guint first, const SelectFrame *frame, Query *query)
{
    for (guint i = first; i < keys->len; i++) {
        const Expr *key = keys->pdata[i];
        if (puts_missing_last(keys, i, frame))
            continue;
        LiftedColumn column = { .source = place(key, frame) };
        lift_column(block, &column);
        if (query->limit > 0 && (column.is_resorted || column.is_partial || key->nulls_first))
            block_refuse(block, "a limit in this order");
        FOR_EACH (const Formula, formula, &column.formulas) {
            Scaled scaled = scaled_of(block->arena, formula);
            /* A factor does not change the order. */
            if (scaled.core != NULL && scaled.times / scaled.over > 0 && formula->op != OP_PERCENT_OF &&
                formulas_find(query_outputs(block->arena, query), formula) < 0)
                formula = scaled.core;
            const SortKey *last = list_at(query->order, query->order.len - 1);
            if (last == NULL || !formula_equal(last->formula, formula))
                query_sort_by(block->arena, query, formula, key->descending);
        }
    }
}

static void
set_per(LiftBlock *block, const GPtrArray *keys, const SelectFrame *frame, Query *query)
{
    FOR_EACH (const Expr, key, keys) {
        LiftedColumn column = { .source = place(key, frame) };
        lift_column(block, &column);
        if (column.is_partial || column_merges_values(&column))
            block_refuse(block, "ranks within a part of a dimension");
        query->per = list_concat(block->arena, query->per, column.formulas);
    }
    if (query->per.len == 0 || query->order.len == 0)
        block_refuse(block, "ranks that are not within groups");
}

gboolean
test_keeps_best(Placed test)
{
    Placed rank = placed_arg(test, 0);
    Placed count = placed_arg(test, 1);
    return (placed_is(test, "=") || placed_is(test, "<=") || placed_is(test, "<")) &&
           (placed_is(rank, "rank") || placed_is(rank, "dense_rank") || placed_is(rank, "row_number")) &&
           rank.expr->window != NULL && count.expr != NULL && count.expr->kind == EXPR_NUMBER;
}

static guint
lift_rank_test(LiftBlock *block, Placed test, Query *query)
{
    Placed rank = placed_arg(test, 0);
    const Window *window = window_meant(rank.expr);
    guint last = count_of(block, placed_arg(test, 1).expr);
    last -= last > 0 && placed_is(test, "<");
    query->offset = placed_is(test, "=") && last > 0 ? last - 1 : 0;
    query->limit = last - query->offset;
    /* Beyond the first place, the three kinds of rank differ by more than the ties that a query keeps. */
    if (last == 0 || (last > 1 && placed_is(rank, "dense_rank")) ||
        (query->offset > 0 && !placed_is(rank, "rank")))
        block_refuse(block, "this test of a rank");
    add_sort_keys(block, window->order_by, 0, rank.frame, query);
    block->picks_among_ties = placed_is(rank, "row_number");
    if (window->partition_by->len > 0 || !placed_is(rank, "row_number"))
        set_per(block, window->partition_by, rank.frame, query);
    return rank.frame->depth;
}

/* DISTINCT ON keeps the first row of each group, in the order that follows the groups' own keys. */
static void
lift_distinct_on(LiftBlock *block, const SelectFrame *frame, Query *query)
{
    const Expr *option = frame->select->options->pdata[0];
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    FOR_EACH (Expr, key, option->args) {
        guint position = key->kind == EXPR_NUMBER ? count_of(block, key) : 0;
        gboolean is_position = position > 0 && position <= frame->select->items->len;
        g_ptr_array_add(keys, is_position ? frame->select->items->pdata[position - 1] : key);
    }
    query->limit = 1;
    block->picks_among_ties = TRUE;
    add_sort_keys(block, frame->select->order_by, keys->len, frame, query);
    set_per(block, keys, frame, query);
}

static void
lift_limit(LiftBlock *block, const SelectFrame *frame, Query *query)
{
    query->limit = count_of(block, frame->select->limit);
    query->offset = count_of(block, frame->select->offset);
    if (query->limit == 0)
        block_refuse(block, "a limit of no rows, or an offset with none");
    add_sort_keys(block, frame->select->order_by, 0, frame, query);
    /* The order of a subquery that has no limit counts for nothing. */
    if (query->order.len == 0 && frame != block->frames.pdata[block->frames.len - 1])
        block_refuse(block, "a limit with no order of its own");
}

guint
lift_order(LiftBlock *block, const BlockTest *keeps_best, Query *query)
{
    guint cuts = keeps_best != NULL;
    guint depth = keeps_best != NULL ? lift_rank_test(block, keeps_best->test, query) : 0;
    FOR_EACH (const SelectFrame, frame, &block->frames) {
        gboolean has_limit = frame->select->limit != NULL || frame->select->offset != NULL;
        if (frame->select->options->len > 0)
            lift_distinct_on(block, frame, query);
        if (has_limit)
            lift_limit(block, frame, query);
        cuts += has_limit + frame->select->options->len;
        depth = has_limit || frame->select->options->len > 0 ? frame->depth : depth;
    }
    if (cuts > 1 || (depth > 0 && ((const SelectFrame *)block->frames.pdata[0])->select->distinct))
        block_refuse(block, "rows that are cut twice");
    for (guint i = 0; cuts == 0 && query->order.len == 0 && i < block->frames.len; i++) {
        const SelectFrame *frame = block->frames.pdata[i];
        add_sort_keys(block, frame->select->order_by, 0, frame, query);
    }
    return depth;
}
