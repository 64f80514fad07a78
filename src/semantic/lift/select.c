/* Makes a Query of a LiftBlock. Its root is the table whose rows the SQL lists or aggregates. */
#include "base/array.h"
#include "semantic/lift/lifter.h"

#define MAX_SIDES_DEPTH 3

/* How deep in the LiftBlock's subqueries its tests stand. Those outside a window or a limit come after it. */
typedef struct {
    guint least_of_rows;
    guint least_of_groups;
    gboolean tests_groups;
    guint most_of_groups;
} TestDepths;

static void
add_conjuncts(const LiftBlock *block, const Formula *condition, guint depth, Query *query, TestDepths *depths)
{
    List conjuncts = formula_conjuncts(block->arena, condition);
    FOR_EACH (const Formula, conjunct, &conjuncts) {
        if (formula_is_aggregated(conjunct)) {
            depths->tests_groups = TRUE;
            depths->least_of_groups = MIN(depths->least_of_groups, depth);
            depths->most_of_groups = MAX(depths->most_of_groups, depth);
        } else {
            depths->least_of_rows = MIN(depths->least_of_rows, depth);
        }
    }
    query->filter = formula_and(block->arena, query->filter, condition);
}

static gboolean
is_of_groups(const BlockTest *test)
{
    return test->test.expr != NULL && test->test.expr->clause == CLAUSE_HAVING;
}

/* The bounds of one period may be several tests, so those of each SELECT are lifted together. */
static void
lift_tests(LiftBlock *block, gboolean of_groups, guint depth, Query *query, TestDepths *depths)
{
    List tests = { 0 };
    FOR_EACH (const BlockTest, test, &block->tests) {
        if (test->is_join || test->depth != depth || test_keeps_best(test->test) ||
            of_groups != (is_of_groups(test) || (block->grouped != NULL && depth < block->grouped->depth)))
            continue;
        const Formula *lifted = test->test.expr == NULL
                                    ? lift_comparison(block, "=", test->left, test->right, FALSE)
                                    : lift_absence(block, test->test);
        add_conjuncts(block, lifted, depth, query, depths);
        if (lifted == NULL)
            tests = list_append(block->arena, tests, &test->test);
    }
    add_conjuncts(block, lift_all(block, tests), depth, query, depths);
}

static const BlockTest *
lift_filter(LiftBlock *block, gboolean of_groups, Query *query, TestDepths *depths)
{
    const BlockTest *keeps_best = NULL;
    guint deepest = 0;
    FOR_EACH (const BlockTest, test, &block->tests) {
        deepest = MAX(deepest, test->depth);
        if (test_keeps_best(test->test) && keeps_best != NULL)
            block_refuse(block, "two tests of ranks");
        keeps_best = test_keeps_best(test->test) ? test : keeps_best;
    }
    for (guint depth = 0; depth <= deepest; depth++)
        lift_tests(block, of_groups, depth, query, depths);
    return keeps_best;
}

static List
lift_key_list(LiftBlock *block, List columns)
{
    List keys = { 0 };
    FOR_EACH (const LiftedColumn, column, &columns) {
        LiftedColumn key = { .source = column->source };
        lift_column(block, &key);
        if (column_merges_values(&key))
            block_refuse(block, "groups of rounded or filled-in numbers");
        FOR_EACH (const Formula, formula, &key.formulas)
            formulas_add_once(block->arena, &keys, formula);
    }
    return keys;
}

static void
lift_keys(LiftBlock *block)
{
    const SelectFrame *frame = block->grouped;
    List columns = select_aggregates(frame->select) ? (List){ 0 } : frame_columns(block->arena, frame);
    FOR_EACH (const Expr, key, frame->select->group_by) {
        LiftedColumn column = { .source = place(key, frame) };
        columns = list_append(block->arena, columns, arena_copy(block->arena, &column));
    }
    /* A month's number is another key once it is known that the year is one too. */
    block->first_keys = lift_key_list(block, columns);
    block->keys = lift_key_list(block, columns);

    gboolean has_optional_children = FALSE;
    FOR_EACH (const FromItem, item, &block->items) {
        const RouteStep *step = item->table != NULL ? block_last_step(block, item) : NULL;
        has_optional_children |=
            step != NULL && step->is_optional && hop_fans_out(step->hop) && !list_has(block->absent, item);
    }
    FOR_EACH (const Formula, key, &block->keys) {
        List hops = { 0 };
        block->lists_root |= has_optional_children &&
                             formula_identifies(block->lifter->context, block->root->table, key, &hops) &&
                             hops.len + entity_hops(block, key->entity).len == 0;
    }
}

static gboolean
is_grouped(const LiftBlock *block)
{
    return block->grouped != NULL && !block->lists_root;
}

static void
lift_outputs(LiftBlock *block, LiftedSelect *lifted)
{
    Query *query = &lifted->query;
    lifted->columns = frame_columns(block->arena, block->frames.pdata[0]);
    FOR_EACH (LiftedColumn, column, &lifted->columns) {
        lift_column(block, column);
        FOR_EACH (const Formula, formula, &column->formulas)
            formulas_add_once(block->arena,
                              formula_is_aggregated(formula) ? &query->measures : &query->dimensions,
                              formula);
    }
    FOR_EACH (const Formula, key, &block->keys) {
        if (is_grouped(block) && formulas_find(query->dimensions, key) < 0)
            formulas_add_once(block->arena, &query->unshown, key);
    }
    query->table = is_grouped(block) ? NULL : block->root->table;
    FOR_EACH (const SelectFrame, frame, &block->frames) {
        if (!frame->select->distinct || frame->select->options->len > 0 ||
            (frame == block->grouped && !select_aggregates(frame->select)))
            continue;
        if (query->unshown.len > 0 || (block->frames.len > 1 && !is_grouped(block)))
            block_refuse(block, "different rows among groups");
        FOR_EACH (const LiftedColumn, column, &lifted->columns) {
            if (column_merges_values(column) || column->is_partial)
                block_refuse(block, "different rows of rounded or filled-in numbers");
        }
        query->distinct = !is_grouped(block);
    }
    block->counts_rows |= block->grouped == NULL && !query->distinct;
}

/* A query tests rows, then computes windows, then tests groups, and last cuts the rows. */
static void
check_sequence(const LiftBlock *block, const Query *query, TestDepths depths, guint cut_depth)
{
    if (block->has_window && (depths.least_of_rows < block->window_depth || cut_depth > block->window_depth ||
                              (depths.tests_groups && depths.most_of_groups >= block->window_depth)))
        block_refuse(block, "a window over only some of the groups");
    if (MIN(depths.least_of_rows, depths.least_of_groups) < cut_depth)
        block_refuse(block, "a test of the rows that a limit has kept");
    List formulas = query_formulas(block->arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        if (formula_holds_total(formula))
            block_refuse(block, "a total beside each group");
    }
}

static LiftedSelect
lift_from_root(LiftBlock block, const FromItem *root)
{
    block.root = root;
    LiftedSelect lifted = { .root = root->table };
    Query *query = &lifted.query;
    TestDepths depths = { G_MAXUINT, G_MAXUINT };
    if (root->kind == FROM_RESULTS)
        query->from = query_as_source(&block, root->lifted);
    lift_filter(&block, FALSE, query, &depths);
    block.filter = query->filter = lift_joins(&block, query->filter, &depths.least_of_rows);
    if (block.grouped != NULL && root->kind != FROM_SIDE)
        lift_keys(&block);
    lifted.keys = block.keys;
    lift_outputs(&block, &lifted);
    guint cut_depth = lift_order(&block, lift_filter(&block, TRUE, query, &depths), query);
    if (!block_take_step(&block))
        return lifted;
    lifted.filter = query->filter;
    lifted.picks_among_ties = block.picks_among_ties && query->per.len > 0;
    if (is_grouped(&block))
        complete_groups(&block, &lifted);
    check_sequence(&block, query, depths, cut_depth);
    if (block.correlation != NULL) {
        gboolean is_left = block.correlation->left.origin->block == root->block;
        lifted.inner = lift_value(&block, is_left ? block.correlation->left : block.correlation->right);
        lifted.outer = is_left ? block.correlation->right : block.correlation->left;
    }
    check_repeats(&block, query);
    return lifted;
}

static gboolean
may_be_root(const LiftBlock *block, const FromItem *item)
{
    const SelectFrame *innermost = block->frames.pdata[block->frames.len - 1];
    return item->kind == FROM_RESULTS || (item->kind == FROM_SIDE && item == block->items.pdata[0]) ||
           (item->kind == FROM_TABLE && item->relation != NULL && !item->is_optional &&
            item->depth >= innermost->depth);
}

/* Tries first the tables whose rows the joins repeat least. Failing all, it gives the first one's reason. */
static LiftedSelect
lift_block(LiftBlock *block)
{
    Lifter *lifter = block->lifter;
    const char *refusal = NULL;
    for (guint fan_outs = 0; fan_outs < block->items.len; fan_outs++) {
        FOR_EACH (const FromItem, item, &block->items) {
            if (!may_be_root(block, item) || block_fan_outs(block, item) != fan_outs ||
                !block_take_step(block))
                continue;
            LiftedSelect lifted = lift_from_root(*block, item);
            if (lifter->refusal == NULL)
                return lifted;
            refusal = refusal != NULL ? refusal : lifter->refusal;
            lifter->refusal = NULL;
        }
    }
    block_refuse(block, "%s", refusal != NULL ? refusal : "a join of subqueries");
    return (LiftedSelect){ 0 };
}

static LiftedSelect
open_and_lift(Lifter *lifter, const Select *select, const SelectFrame *outer, gboolean takes_sides)
{
    LiftBlock *block = block_open(lifter, select, outer, takes_sides);
    if (block_take_step(block))
        block_join(block);
    return block_take_step(block) ? lift_block(block) : (LiftedSelect){ 0 };
}

static gboolean
reads_sides(const Select *select, guint depth)
{
    const Relation *only = select->relations->len == 1 ? select->relations->pdata[0] : NULL;
    return select_has_sides(select) || (only != NULL && only->query != NULL && depth < MAX_SIDES_DEPTH &&
                                        !select_aggregates(select) && reads_sides(only->query, depth + 1));
}

const LiftedSelect *
lift_select(Lifter *lifter, const Select *select, const SelectFrame *outer)
{
    gboolean was_refused = lifter->refusal != NULL;
    LiftedSelect lifted = open_and_lift(lifter, select, outer, FALSE);
    if (!was_refused && lifter->refusal != NULL && reads_sides(select, 0)) {
        lifter->refusal = NULL;
        lifted = open_and_lift(lifter, select, outer, TRUE);
    }
    return arena_copy(lifter->arena, &lifted);
}
