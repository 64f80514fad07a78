/*
 * A join does more than reach a table: it drops the rows that have no partner, and repeats those that have
 * many. A query's paths do neither, so the first is said in a filter, and the second must not matter.
 */
#include "base/array.h"
#include "semantic/lift/lifter.h"

static gboolean
is_beyond(const LiftBlock *block, const Formula *formula, List hops)
{
    return formula->entity.table != NULL && !op_is_aggregate(formula->op) &&
           hops_start_with(entity_hops(block, formula->entity), hops);
}

/* Whether it reads the table at the end of `hops`, or one beyond that. */
static gboolean
reads_beyond(const LiftBlock *block, const Formula *formula, List hops)
{
    gboolean reads = is_beyond(block, formula, hops);
    FOR_EACH (const Formula, arg, &formula->args)
        reads =
            reads || (formula->op != OP_ROLLUP && formula->op != OP_EXISTS && reads_beyond(block, arg, hops));
    return reads;
}

static guint
count_beyond(const LiftBlock *block, List formulas, List hops)
{
    guint count = 0;
    FOR_EACH (const Formula, formula, &formulas)
        count += reads_beyond(block, formula, hops);
    return count;
}

static gboolean
needs_partner(const LiftBlock *block, const Formula *filter, const Formula *key, List hops)
{
    List conjuncts = formula_conjuncts(block->arena, filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        const Formula *value = formula_arg(test->op == OP_NOT ? formula_arg(test, 0) : test, 0);
        if (test_needs_values(test) && value->op == OP_COLUMN &&
            (formula_equal(value, key) || is_beyond(block, value, hops)))
            return TRUE;
    }
    return FALSE;
}

/* That an inner join found a partner; NULL if the schema or `filter` says so already. */
static const Formula *
partner_exists(LiftBlock *block, const FromItem *item, const Formula *filter)
{
    List steps = block_route(block, block->root, item);
    const RouteStep *step = list_at(steps, steps.len - 1);
    if (step == NULL)
        return NULL;
    if (item->on.len > 0 && !(step->is_optional && hop_fans_out(step->hop)))
        return block_refuse(block, "an outer join on more than a key");
    if (step->is_optional)
        return NULL;
    const FromItem *before =
        steps.len > 1 ? ((const RouteStep *)steps.pdata[steps.len - 2])->end : block->root;
    /* A parent that the user may not see is no partner, whatever the key holds. */
    gboolean reads_partner = !step->hop.forward || table_hides_rows(item->table);
    const GPtrArray *columns =
        step->hop.forward && reads_partner ? step->hop.key->to_columns : step->hop.key->from_columns;
    const Formula *test = NULL;
    FOR_EACH (const Column, column, columns) {
        const Formula *key =
            lift_value(block, (Placed){ .origin = reads_partner ? item : before, .column = column });
        if ((reads_partner ? test == NULL : value_may_be_missing(block, key)) &&
            !needs_partner(block, filter, key, block_hops(block, block->root, item)))
            test = formula_and(block->arena, test, formula_present(block->arena, key));
    }
    return test;
}

const Formula *
lift_joins(LiftBlock *block, const Formula *filter, guint *least_depth)
{
    /* A test of a far table makes those of the nearer ones needless, and far tables tend to be named last. */
    for (guint i = block->items.len; i-- > 0;) {
        const FromItem *item = block->items.pdata[i];
        const Formula *test = item->kind == FROM_TABLE ? partner_exists(block, item, filter)
                              : item->kind == FROM_ROLLUP && !item->is_optional ? rollup_exists(block, item)
                              : item->kind == FROM_SIDE && !item->is_optional   ? side_exists(block, item)
                                                                                : NULL;
        *least_depth = test != NULL ? MIN(*least_depth, item->depth) : *least_depth;
        filter = formula_and(block->arena, filter, test);
    }
    return filter;
}

const Formula *
lift_absence(LiftBlock *block, Placed test)
{
    Placed value = placed_arg(test, 0);
    if (!placed_is(test, "is") || test.expr->negated || !placed_is(placed_arg(test, 1), "null") ||
        value.column == NULL || value.origin->block != block->root->block)
        return NULL;
    List steps = block_route(block, block->root, value.origin);
    const RouteStep *step = list_at(steps, steps.len - 1);
    if (step == NULL || !step->is_optional || step->hop.forward || !hop_fans_out(step->hop) ||
        (column_may_be_null(value.column) && !array_has(step->hop.key->from_columns, value.column)))
        return NULL;
    const FromItem *parent =
        steps.len > 1 ? ((const RouteStep *)steps.pdata[steps.len - 2])->end : block->root;
    LiftBlock child = *block;
    child.root = value.origin;
    const Formula *condition = NULL;
    FOR_EACH (const Placed, own, &value.origin->on)
        condition = formula_and(block->arena, condition, lift_condition(&child, *own, FALSE));
    Formula exists = *formula_op(block->arena, OP_EXISTS, condition, NULL);
    exists.entity = block_entity(block, parent);
    exists.related = (Entity){ value.origin->table, block_entity(&child, parent).via };
    block->absent = list_append(block->arena, block->absent, value.origin);
    return formula_not(block->arena, formula_new(block->arena, exists));
}

/* Whether the column tells apart the rows of a linking table, such as film_actor, that one row leads to. */
static gboolean
tells_links_apart(const LiftBlock *block, const Formula *value, List hops)
{
    const Hop *entry = hops.pdata[hops.len - 1];
    const GPtrArray *primary = entry->key->from->primary_key;
    if (value->op != OP_COLUMN || primary->len != 2 || !is_beyond(block, value, hops))
        return FALSE;
    const Column *other = primary->pdata[primary->pdata[0] == entry->key->from_columns->pdata[0]];
    List own = entity_hops(block, value->entity);
    const Hop *last = own.pdata[own.len - 1];
    return array_has(primary, entry->key->from_columns->pdata[0]) &&
           (own.len == hops.len ? value->column == other
                                : own.len == hops.len + 1 && last->key == key_of_column(other) &&
                                      (value->column->unique || (value->column->roles & ROLE_LABEL)));
}

static gboolean
has_one_link_a_group(const LiftBlock *block, List conjuncts, List hops)
{
    List values = block->keys;
    FOR_EACH (const Formula, test, &conjuncts) {
        if (test->op == OP_EQUAL && formula_arg(test, 1)->op <= OP_TEXT)
            values = list_append(block->arena, values, formula_arg(test, 0));
    }
    FOR_EACH (const Formula, value, &values) {
        if (tells_links_apart(block, value, hops))
            return TRUE;
    }
    return FALSE;
}

/* Where a query does not show the many rows, each test is of any one of them, so there must be just one. */
static gboolean
tests_same_rows(const LiftBlock *block, const Query *query, List conjuncts, List hops)
{
    if (count_beyond(block, list_concat(block->arena, query->dimensions, query->unshown), hops) > 0)
        return TRUE;
    guint tests = 0;
    FOR_EACH (const Formula, test, &conjuncts) {
        if (reads_beyond(block, test, hops))
            tests += test_needs_values(test) && test->op != OP_NOT ? 1 : 2;
    }
    return tests == 1;
}

/* A query has one name for the rows that one way leads to. */
static gboolean
has_twin(const LiftBlock *block, const FromItem *item, List hops)
{
    FOR_EACH (const FromItem, other, &block->items) {
        List own = other != item && other->table == item->table ? block_hops(block, block->root, other)
                                                                : (List){ 0 };
        if (own.len == hops.len && hops_start_with(own, hops))
            return TRUE;
    }
    return FALSE;
}

void
check_repeats(const LiftBlock *block, const Query *query)
{
    const SelectFrame *innermost = block->frames.pdata[block->frames.len - 1];
    List conjuncts = formula_conjuncts(block->arena, query->filter);
    FOR_EACH (const FromItem, item, &block->items) {
        const RouteStep *step = item->table != NULL ? block_last_step(block, item) : NULL;
        if (step == NULL || !hop_fans_out(step->hop))
            continue;
        List hops = block_hops(block, block->root, item);
        gboolean is_harmless =
            step->is_optional ? count_beyond(block, query_formulas(block->arena, query), hops) == 0 &&
                                    (!block->counts_rows || list_has(block->absent, item))
                              : tests_same_rows(block, query, conjuncts, hops) &&
                                    count_beyond(block, query->measures, hops) == 0 &&
                                    (!block->counts_rows || has_one_link_a_group(block, conjuncts, hops));
        if (!is_harmless || item->depth < innermost->depth || has_twin(block, item, hops))
            block_refuse(block, "a join that repeats rows of %s", block->root->table->display);
    }
}
