/* Finds the keys that a LiftBlock's equalities follow. They join its tables in a tree. */
#include "base/array.h"
#include "semantic/lift/lifter.h"

static gboolean
find_route(const LiftBlock *block, const FromItem *from, const FromItem *to, const JoinedKey *came_by,
           List *steps)
{
    if (from == to)
        return TRUE;
    FOR_EACH (const JoinedKey, join, &block->joins) {
        gboolean forward = join->child == from;
        const FromItem *end = forward ? join->parent : join->child;
        if (join == came_by || (!forward && join->parent != from) || !find_route(block, end, to, join, steps))
            continue;
        RouteStep step = { { join->key, forward }, end, join->optional == end };
        *steps = list_concat(block->arena,
                             list_append(block->arena, (List){ 0 }, arena_copy(block->arena, &step)), *steps);
        return TRUE;
    }
    return FALSE;
}

static gboolean
are_joined(const LiftBlock *block, const FromItem *a, const FromItem *b)
{
    return find_route(block, a, b, NULL, &(List){ 0 });
}

List
block_route(const LiftBlock *block, const FromItem *from, const FromItem *to)
{
    List steps = { 0 };
    if (!find_route(block, from, to, NULL, &steps))
        block_refuse(block, "a join that follows no key");
    return steps;
}

const RouteStep *
block_last_step(const LiftBlock *block, const FromItem *item)
{
    List steps = block_route(block, block->root, item);
    return list_at(steps, steps.len - 1);
}

guint
block_fan_outs(const LiftBlock *block, const FromItem *from)
{
    guint count = 0;
    FOR_EACH (const FromItem, item, &block->items) {
        List steps = item->table != NULL ? block_route(block, from, item) : (List){ 0 };
        const RouteStep *last = list_at(steps, steps.len - 1);
        count += last != NULL && hop_fans_out(last->hop) && !list_has(block->absent, item);
    }
    return count;
}

static gboolean
is_column(Placed placed, const FromItem *item, const Column *column)
{
    return placed.origin == item && placed.column == column;
}

/* The tests that equate all columns of the key; none if one is lacking. */
static List
tests_of_join(const LiftBlock *block, JoinedKey join)
{
    List found = { 0 };
    for (guint i = 0; i == found.len && i < join.key->from_columns->len; i++) {
        const Column *from = join.key->from_columns->pdata[i];
        const Column *to = join.key->to_columns->pdata[i];
        FOR_EACH (const BlockTest, test, &block->tests) {
            if (found.len == i && test->optional == join.optional &&
                ((is_column(test->left, join.child, from) && is_column(test->right, join.parent, to)) ||
                 (is_column(test->right, join.child, from) && is_column(test->left, join.parent, to))))
                found = list_append(block->arena, found, test);
        }
    }
    return found.len == join.key->from_columns->len ? found : (List){ 0 };
}

static void
add_join(LiftBlock *block, JoinedKey join)
{
    block->joins = list_append(block->arena, block->joins, arena_copy(block->arena, &join));
}

static gboolean
could_join(const LiftBlock *block, const BlockTest *test)
{
    const FromItem *left = test->left.origin;
    const FromItem *right = test->right.origin;
    return test->equates_columns && !test->is_join && left->block == block && right->block == block &&
           (test->optional == NULL || test->optional == left || test->optional == right) &&
           !are_joined(block, left, right);
}

static void
join_by_key(LiftBlock *block, const BlockTest *test, const FromItem *child, const FromItem *parent)
{
    if (child->table == NULL || parent->table == NULL)
        return;
    FOR_EACH (const ForeignKey, key, child->table->keys) {
        JoinedKey join = { key, child, parent, test->optional };
        List tests =
            key->from == child->table && key->to == parent->table ? tests_of_join(block, join) : (List){ 0 };
        if (tests.len == 0 || !could_join(block, test))
            continue;
        add_join(block, join);
        FOR_EACH (BlockTest, used, &tests)
            used->is_join = TRUE;
    }
}

static const FromItem *
parent_by(const LiftBlock *block, const FromItem *child, const ForeignKey *key)
{
    FOR_EACH (const JoinedKey, join, &block->joins) {
        if (join->child == child && join->key == key)
            return join->parent;
    }
    return NULL;
}

/* Two columns that refer to the same table are joined by way of it, whether or not the SQL names it. */
static void
join_siblings(LiftBlock *block, BlockTest *test)
{
    gboolean swaps = test->optional == test->left.origin;
    Placed sides[] = { swaps ? test->right : test->left, swaps ? test->left : test->right };
    const ForeignKey *keys[] = { key_of_column(sides[0].column), key_of_column(sides[1].column) };
    if (keys[0] == NULL || keys[1] == NULL || keys[0]->to_columns->pdata[0] != keys[1]->to_columns->pdata[0])
        return;
    const FromItem *parents[] = { parent_by(block, sides[0].origin, keys[0]),
                                  parent_by(block, sides[1].origin, keys[1]) };
    if (parents[1] != NULL && (parents[0] != NULL || test->optional != NULL))
        return;
    const FromItem *parent = parents[0] != NULL ? parents[0] : parents[1];
    if (parent == NULL) {
        FromItem implied = { FROM_TABLE, block, .depth = test->depth, .table = keys[0]->to };
        parent = arena_copy(block->arena, &implied);
        block->items = list_append(block->arena, block->items, parent);
    }
    if (parents[0] == NULL)
        add_join(block,
                 (JoinedKey){ keys[0], sides[0].origin, parent, test->optional != NULL ? parent : NULL });
    if (parents[1] == NULL)
        add_join(block, (JoinedKey){ keys[1], sides[1].origin, parent, test->optional });
    test->is_join = TRUE;
}

static void
anchor_rollup(BlockTest *test, Placed key, Placed anchor)
{
    FromItem *item = (FromItem *)key.origin;
    if (test->is_join || item->kind != FROM_ROLLUP || item->anchor.origin != NULL || anchor.column == NULL ||
        (test->optional != NULL) != item->is_optional)
        return;
    const LiftedColumn *column = item->lifted->columns.pdata[key.index];
    if (item->lifted->keys.len == 1 && formulas_equal(column->formulas, item->lifted->keys)) {
        item->anchor = anchor;
        test->is_join = TRUE;
    }
}

/* What is left of a LEFT JOIN's ON chooses the partners, not the rows. */
static void
set_aside(LiftBlock *block, BlockTest *test)
{
    if (test->is_join)
        return;
    if (test->optional != NULL) {
        if (test->test.expr == NULL || test->optional->kind != FROM_TABLE)
            block_refuse(block, "a join that follows no key");
        test->optional->on = list_append(block->arena, test->optional->on, &test->test);
        test->is_join = TRUE;
    } else if (test->equates_columns && block->correlation == NULL &&
               (test->left.origin->block == block) != (test->right.origin->block == block)) {
        block->correlation = test;
        test->is_join = TRUE;
    }
}

void
block_join(LiftBlock *block)
{
    if (block->takes_sides)
        join_sides(block);
    FOR_EACH (BlockTest, test, &block->tests) {
        if (!could_join(block, test))
            continue;
        join_by_key(block, test, test->left.origin, test->right.origin);
        join_by_key(block, test, test->right.origin, test->left.origin);
        anchor_rollup(test, test->left, test->right);
        anchor_rollup(test, test->right, test->left);
    }
    FOR_EACH (BlockTest, test, &block->tests) {
        if (could_join(block, test))
            join_siblings(block, test);
        set_aside(block, test);
    }
    FOR_EACH (const FromItem, item, &block->items) {
        guint own_joins = 0;
        FOR_EACH (const JoinedKey, join, &block->joins)
            own_joins += join->optional == item;
        if (item->kind == FROM_ROLLUP ? item->anchor.origin == NULL
                                      : item->kind == FROM_TABLE && item->is_optional && own_joins != 1)
            block_refuse(block, "a join that follows no key");
    }
}
