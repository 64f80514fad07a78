/* Sees to it that a lifted query has just the groups that its SQL has. */
#include "base/array.h"
#include "semantic/lift/lifter.h"
#include "semantic/measure.h"
#include "semantic/tables.h"

void
formulas_add_once(Arena *arena, List *formulas, const Formula *formula)
{
    if (formulas_find(*formulas, formula) < 0)
        *formulas = list_append(arena, *formulas, formula);
}

typedef struct {
    const LiftBlock *block;
    Query *query;
} GroupedQuery;

/* What a group shows or is sorted by must have one value in it, and must be one of a query's dimensions. */
static const Formula *
add_group_values(const Formula *formula, gpointer data)
{
    const GroupedQuery *grouped = data;
    const LiftBlock *block = grouped->block;
    Query *query = grouped->query;
    if (formula->op <= OP_TODAY || formula->op == OP_QUERY ||
        (formula->op >= OP_COUNT && formula->op <= OP_TIMED))
        return formula;
    if (formula_is_aggregated(formula)) {
        FOR_EACH (const Formula, arg, &formula->args)
            add_group_values(arg, data);
    } else if (!block_determines(block, formula)) {
        block_refuse(block, "a value that differs within a group");
    } else if (formulas_find(query->dimensions, formula) < 0) {
        formulas_add_once(block->arena, &query->unshown, formula);
    }
    return formula;
}

/* A query has no group where none of its measures has a row. With no measures, it must guess their table. */
static gboolean
may_lack_groups(const LiftBlock *block, const Query *query, List measures)
{
    if (measures.len == 0)
        return block->root->table != NULL &&
               table_of_values(block->lifter->context, query->dimensions) != block->root->table;
    gboolean may = block->keys.len > 0;
    FOR_EACH (const Measure, measure, &measures)
        may &= measure->filter != NULL;
    List tests = formula_conjuncts(block->arena, query->filter);
    FOR_EACH (const Formula, test, &tests)
        may &= !(formula_is_aggregated(test) && test_fails_for_zero(block, test));
    return may;
}

/* Where a sum is only shown, it does no harm that it is empty in place of 0. */
static gboolean
needs_zero(const LiftBlock *block, const Query *query)
{
    gboolean needs = query->limit > 0;
    FOR_EACH (const Formula, measure, &query->measures)
        needs |= !value_is_zero_for_no_rows(block, measure);
    List tests = formula_conjuncts(block->arena, filter_part(block->arena, query->filter, TRUE));
    FOR_EACH (const Formula, test, &tests)
        needs |= !test_fails_for_zero(block, test);
    return needs;
}

void
complete_groups(LiftBlock *block, LiftedSelect *lifted)
{
    Arena *arena = block->arena;
    Query *query = &lifted->query;
    Query of_groups = *query;
    of_groups.filter = filter_part(arena, query->filter, TRUE);
    query_change(arena, of_groups, add_group_values, &(GroupedQuery){ block, query });

    Measures measures = { block->lifter->context };
    List formulas = query_formulas(arena, query);
    FOR_EACH (const Formula, formula, &formulas)
        measures_lower(&measures, formula);
    const Measure *only = measures.all.len == 1 ? measures.all.pdata[0] : NULL;
    lifted->lacks_zero = block->reads_zero && only != NULL && only->aggregate->op == OP_SUM;
    if (!may_lack_groups(block, query, measures.all) && !(lifted->lacks_zero && needs_zero(block, query)))
        return;
    if (block->keys.len == 0)
        block_refuse(block, "a sum that is 0 for no rows, in arithmetic");
    /* Every group passes this test, which gives the query a second measure, and one of all rows. */
    const Formula *rows = formula_aggregate(arena, OP_COUNT, block->root->table, NULL);
    query->filter = formula_and(arena, query->filter, is_above_zero(arena, rows));
    lifted->lacks_zero = FALSE;
}
