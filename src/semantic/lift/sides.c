/*
 * SQL puts the figures of several tables side by side by aggregating each in a subquery, and joining those on
 * their groups. To a query they are just measures, each with its subquery's filter.
 */
#include "base/array.h"
#include "semantic/lift/lifter.h"

gboolean
select_has_sides(const Select *select)
{
    gboolean has = select->relations->len != 1 && !select_aggregates(select);
    FOR_EACH (const Relation, relation, select->relations)
        has = has && relation->query != NULL && select_aggregates(relation->query);
    return has;
}

static const LiftedColumn *
column_of(Placed placed)
{
    return placed.origin->lifted->columns.pdata[placed.index];
}

/* A grain of any time is the grain of the query's, and the side's measures go by its own. */
static const Formula *
shared_key(Arena *arena, const Formula *key)
{
    if (key->op != OP_GRAIN)
        return key;
    return formula_with_args(arena, key,
                             list_append(arena, (List){ 0 }, formula_new(arena, (Formula){ OP_TIME })));
}

static List
shared_keys(Arena *arena, List keys)
{
    List shared = { 0 };
    FOR_EACH (const Formula, key, &keys)
        shared = list_append(arena, shared, shared_key(arena, key));
    return shared;
}

const Formula *
side_measure(const LiftBlock *block, const LiftedSelect *side, const Formula *measure, const Formula *filter)
{
    Arena *arena = block->arena;
    Scaled scaled = scaled_of(arena, measure);
    if (side->root == NULL || side->query.limit > 0 || filter_part(arena, side->filter, TRUE) != NULL ||
        !formula_is_aggregated(measure) || formula_find(measure, OP_SHARE) != NULL ||
        formula_find(measure, OP_RUNNING_TOTAL) != NULL)
        return block_refuse(block, "a join of such subqueries");
    scaled.core = formula_where(arena, scaled.core, formula_and(arena, side->filter, filter));
    guint grains = 0;
    FOR_EACH (const Formula, key, &side->keys) {
        if (key->op == OP_GRAIN && grains++ > 0)
            return block_refuse(block, "a join on two times");
        scaled.core =
            key->op == OP_GRAIN ? formula_op(arena, OP_TIMED, scaled.core, formula_arg(key, 0)) : scaled.core;
    }
    return scaled_formula(arena, scaled);
}

/* No group joins to another by a missing value. */
static const Formula *
keys_present(const LiftBlock *block, const FromItem *side)
{
    const Formula *present = NULL;
    FOR_EACH (const LiftedColumn, column, &side->lifted->columns) {
        const Formula *key = list_at(column->formulas, 0);
        if (side != block->root && column->may_be_missing && formulas_find(side->lifted->keys, key) >= 0)
            present =
                formula_and(block->arena, present,
                            formula_present(block->arena, key->op == OP_GRAIN ? formula_arg(key, 0) : key));
    }
    return present;
}

const Formula *
side_exists(const LiftBlock *block, const FromItem *side)
{
    if (side->lifted == NULL || side->lifted->keys.len == 0)
        return NULL;
    const Formula *rows = formula_aggregate(block->arena, OP_COUNT, side->lifted->root, NULL);
    return is_above_zero(block->arena, side_measure(block, side->lifted, rows, keys_present(block, side)));
}

typedef struct {
    const LiftBlock *block;
    const FromItem *side;
} SidePlace;

static const Formula *
move_to_side(const Formula *measure, gpointer data)
{
    const SidePlace *to = data;
    return side_measure(to->block, to->side->lifted, measure, keys_present(to->block, to->side));
}

const Formula *
lift_side_column(LiftBlock *block, Placed column, const Formula *formula)
{
    const FromItem *side = column.origin;
    SidePlace to = { block, side };
    add_moved_presence(block, column_of(column)->presence, move_to_side, &to);
    if (side->is_optional && side_exists(block, side) != NULL)
        block->presence = list_append(block->arena, block->presence, side_exists(block, side));
    if (formulas_find(side->lifted->keys, formula) < 0)
        return move_to_side(formula, &to);
    return side->is_optional ? block_refuse(block, "a join of such subqueries")
                             : shared_key(block->arena, formula);
}

/* How many of the side's keys its join equates with the same key of another side. */
static guint
match_keys(const LiftBlock *block, const FromItem *side)
{
    List matched = { 0 };
    FOR_EACH (BlockTest, test, &block->tests) {
        if (!test->equates_columns || test->is_join ||
            (test->left.origin == side) == (test->right.origin == side) ||
            (test->optional != NULL) != side->is_optional || test->left.origin->kind != FROM_SIDE ||
            test->right.origin->kind != FROM_SIDE)
            continue;
        List left = shared_keys(block->arena, column_of(test->left)->formulas);
        if (left.len == 1 && !formula_is_aggregated(left.pdata[0]) &&
            formulas_find(matched, left.pdata[0]) < 0 &&
            formulas_equal(left, shared_keys(block->arena, column_of(test->right)->formulas))) {
            matched = list_append(block->arena, matched, left.pdata[0]);
            test->is_join = TRUE;
        }
    }
    return matched.len;
}

void
join_sides(LiftBlock *block)
{
    const FromItem *first = block->items.pdata[0];
    block->keys = first->lifted != NULL ? shared_keys(block->arena, first->lifted->keys) : (List){ 0 };
    for (guint i = block->items.len; i-- > 1;) {
        const FromItem *side = block->items.pdata[i];
        if (side->kind != FROM_SIDE || side->lifted->keys.len != block->keys.len ||
            match_keys(block, side) != block->keys.len)
            block_refuse(block, "a join of subqueries that are not grouped alike");
    }
}
