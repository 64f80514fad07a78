/* `customers LEFT JOIN orders` keeps the customers who have none. To a query, their orders are a rollup. */
#include "base/array.h"
#include "semantic/lift/dates/scalar.h"
#include "sql/wordlist.h"

/* The table at which the way to `item` first meets many rows, if it is by a LEFT JOIN; else NULL. */
static const FromItem *
optional_entry(const LiftBlock *block, const FromItem *item)
{
    List steps = block_route(block, block->root, item);
    FOR_EACH (const RouteStep, step, &steps) {
        if (hop_fans_out(step->hop))
            return step->is_optional ? step->end : NULL;
    }
    return NULL;
}

/* The last table on the way to `item` that a row has many of. */
static const FromItem *
finest_on_way(const LiftBlock *block, const FromItem *item)
{
    const FromItem *finest = NULL;
    List steps = block_route(block, block->root, item);
    FOR_EACH (const RouteStep, step, &steps)
        finest = hop_fans_out(step->hop) ? step->end : finest;
    return finest;
}

const FromItem *
optional_child_read(const LiftBlock *block, Placed value)
{
    if (value.column != NULL)
        return !block->is_term && value.origin->block == block->root->block &&
                       optional_entry(block, value.origin) != NULL
                   ? finest_on_way(block, value.origin)
                   : NULL;
    const FromItem *finest = NULL;
    for (guint i = 0; value.expr != NULL && i < value.expr->args->len && block_take_step(block); i++) {
        const FromItem *child = optional_child_read(block, placed_arg(value, i));
        if (finest == NULL || (child != NULL && block_route(block, block->root, child).len >
                                                    block_route(block, block->root, finest).len))
            finest = child;
    }
    return finest;
}

const Formula *
lift_partners(LiftBlock *of_child, const FromItem *root)
{
    List tests = of_child->root->on;
    List steps = block_route(of_child, of_child->root, root);
    FOR_EACH (const RouteStep, step, &steps) {
        if (hop_fans_out(step->hop) || step->is_optional)
            return block_refuse(of_child, "a join that repeats rows of %s", of_child->root->table->display);
        tests = list_concat(of_child->arena, tests, step->end->on);
    }
    return lift_all(of_child, tests);
}

gboolean
needs_optional_child(const LiftBlock *block, Placed value)
{
    static const char passes_null[] = " < <= <> = > >= and between ilike in like lower upper ";
    const Expr *expr = value.expr;
    if (expr == NULL)
        return optional_child_read(block, value) != NULL;
    if (expr_is(expr, "is"))
        return expr->negated && expr_is(expr_arg(expr, 1), "null") &&
               needs_optional_child(block, placed_arg(value, 0));
    if (expr_is(expr, "case") || expr_is(expr, "coalesce") || expr_is(expr, "ifnull")) {
        gboolean is_case = expr_is(expr, "case");
        Placed other = placed_arg(value, 1 + is_case);
        gboolean adds_nothing = (is_case && expr->args->len == 2) || placed_is(other, "null") ||
                                (placed_is_number(other, 0) && expr_is(expr->parent, "sum"));
        return !expr->has_operand && expr->args->len <= 2U + is_case && adds_nothing &&
               (needs_optional_child(block, placed_arg(value, 0)) ||
                (is_case && needs_optional_child(block, placed_arg(value, 1))));
    }
    gboolean passes =
        scalar_function(expr) != NULL
            ? !expr_is(expr, "concat")
            : expr_is(expr, expr->text) && wordlist_has(passes_null, expr->text, strlen(expr->text));
    gboolean needs = FALSE;
    for (guint i = 0; passes && i < (expr_is(expr, "in") || expr_is(expr, "between") ? 1 : expr->args->len);
         i++)
        needs = needs || needs_optional_child(block, placed_arg(value, i));
    return needs;
}

typedef struct {
    const LiftBlock *block;
    const LiftBlock *of_child;
} RollupBlocks;

static const Formula *
for_groups(const Formula *measure, gpointer data)
{
    const RollupBlocks *blocks = data;
    const LiftBlock *block = blocks->block;
    Scaled scaled = scaled_of(block->arena, measure);
    const Formula *aggregate =
        scaled.core != NULL && scaled.core->op == OP_WHERE ? formula_arg(scaled.core, 0) : scaled.core;
    Op op = aggregate != NULL ? aggregate->op : OP_NUMBER;
    gboolean combines = op == OP_COUNT || op == OP_SUM || op == OP_MINIMUM || op == OP_MAXIMUM;
    if (!op_is_aggregate(op) || !(combines || block->lists_root))
        return block_refuse(block, "this aggregate over an outer join");
    Formula rollup = { OP_ROLLUP,
                       list_append(block->arena, (List){ 0 }, scaled.core),
                       { block->root->table },
                       { .via = block_entity(blocks->of_child, block->root).via } };
    scaled.core = formula_new(block->arena, rollup);
    if (!block->lists_root)
        scaled.core =
            formula_aggregate(block->arena, op == OP_COUNT ? OP_SUM : op, block->root->table, scaled.core);
    return scaled_formula(block->arena, scaled);
}

const Formula *
roll_up(LiftBlock *block, const LiftBlock *of_child, const Formula *measure)
{
    RollupBlocks blocks = { block, of_child };
    /* A sum of a CASE with an ELSE has a value for that row too. */
    if (!of_child->reads_zero)
        add_moved_presence(block, of_child->presence, for_groups, &blocks);
    return for_groups(measure, &blocks);
}
