/* Says a lifted query as the planner would, so that it reads well and a follow-up can change it. */
#include "base/array.h"
#include "semantic/lift/lifter.h"
#include "semantic/tables.h"

typedef struct {
    Arena *arena;
    const Formula *old, *new;
} GrainTime;

static const Formula *
group_by_time(const Formula *formula, gpointer data)
{
    const GrainTime *time = data;
    if (formula->op == OP_GRAIN && formula_equal(formula_arg(formula, 0), time->old))
        return formula_with_args(time->arena, formula, list_append(time->arena, (List){ 0 }, time->new));
    return formula->op == OP_ROLLUP || formula->op == OP_EXISTS
               ? formula
               : formula_change_args(time->arena, formula, group_by_time, data);
}

/* A lone test of a period becomes the query's period, and a grain of that column goes by its time. */
static Query
name_period(QueryContext *context, const Table *root, Query query)
{
    Arena *arena = context->arena;
    List conjuncts = formula_conjuncts(arena, query.filter);
    const Formula *usual = time_of_table(context, root);
    const Formula *during = NULL;
    guint count = 0;
    FOR_EACH (const Formula, test, &conjuncts) {
        if (test->op == OP_DURING && formula_arg(test, 0)->op == OP_COLUMN && ++count == 1)
            during = test;
    }
    const Formula *grain = query_grain(&query);
    const Formula *time = count == 1 ? formula_arg(during, 0) : grain != NULL ? formula_arg(grain, 0) : NULL;
    if (count > 1 || time == NULL || time->op != OP_COLUMN ||
        !path_leads_to_one(context, root, time->entity.table))
        return query;
    if (count == 1) {
        query.period = during->period;
        query.filter = formula_all(arena, list_without(arena, conjuncts, formulas_find(conjuncts, during)));
    }
    query.time = formula_equal(time, usual) ? NULL : time;
    return query_change(arena, query, group_by_time,
                        &(GrainTime){ arena, time, formula_new(arena, (Formula){ OP_TIME }) });
}

/* An order that the query has anyway would only stand in the way of grouping by something else. */
static Query
leave_order_unsaid(Query query)
{
    const SortKey *key = list_at(query.order, 0);
    const Formula *dimension = list_at(query.dimensions, 0);
    if (query.table != NULL || query.limit > 0 || query.order.len != 1 || query.dimensions.len != 1)
        return query;
    gboolean ascends = dimension->op == OP_GRAIN || dimension->op == OP_PART || dimension->op == OP_BUCKET;
    if (key->descending != ascends &&
        formula_equal(key->formula, ascends ? dimension : list_at(query.measures, 0)))
        query.order = (List){ 0 };
    return query;
}

const Query *
query_tidy(Lifter *lifter, const LiftedSelect *select)
{
    QueryContext *context = lifter->context;
    Query query = select->query;
    if (query.from != NULL || lifter->refusal != NULL)
        return arena_copy(lifter->arena, &query);
    MarkedRows marked = query_settle_marks(context, select->root, &query);
    /* A term that names a mark may turn it off, or keep it from being turned off. */
    Query with_terms = query_name_terms(lifter, query, marked.left_unsaid);
    if (query.all_rows || lifter->terms.len == 0 || query_has_marks(context, &with_terms, marked.columns))
        query = with_terms;
    query = leave_order_unsaid(select->root != NULL ? name_period(context, select->root, query) : query);
    if (select->root != NULL && !select->shows_keys)
        query = query_name_rows(context, select->root, query);
    return arena_copy(lifter->arena, &query);
}
