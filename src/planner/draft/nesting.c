/* Aggregates a query's result once more. */
#include "base/array.h"
#include "planner/draft/draft.h"

static const Item *
nested_measure(const Draft *draft)
{
    FOR_EACH (const Item, item, &draft->sketch->measures) {
        if (item->over != NULL && !list_has(draft->taken, item))
            return item;
    }
    return NULL;
}

/* "How many countries have more than 5 customers" counts groups. */
static gboolean
count_groups(Draft *draft)
{
    Query inner = draft->query;
    const Formula *count = list_at(inner.measures, 0);
    if (inner.measures.len != 1 || count->op != OP_COUNT_DISTINCT)
        return FALSE;
    inner.dimensions = count->args;
    inner.measures = (List){ 0 };
    draft->query = (Query){ .from = arena_copy(draft->arena, &inner) };
    draft_add(draft, &draft->query.measures, formula_aggregate(draft->arena, OP_COUNT, NULL, NULL));
    return TRUE;
}

gboolean
draft_nest(Draft *draft)
{
    Query inner = draft->query;
    const Item *item = nested_measure(draft);
    if (item == NULL)
        return inner.table != NULL || inner.dimensions.len > 0 || inner.filter == NULL ||
               !formula_is_aggregated(inner.filter) || count_groups(draft);
    if (inner.measures.len > 1 || inner.order.len > 0 || inner.unshown.len > 0)
        return FALSE;
    draft_add(draft, &inner.unshown, item->over);
    draft->query = inner;
    if (!draft_routes(draft))
        return FALSE;
    Query outer = { .from = arena_copy(draft->arena, &draft->query) };
    for (guint i = 0; i < inner.dimensions.len; i++)
        draft_add(draft, &outer.dimensions,
                  formula_new(draft->arena, (Formula){ OP_RESULT, .count = (int)i }));
    Formula aggregate = *formula_aggregate(
        draft->arena, item->argument, NULL,
        formula_new(draft->arena, (Formula){ OP_RESULT, .count = (int)inner.dimensions.len }));
    aggregate.count = item->count;
    draft_add(draft, &outer.measures, formula_new(draft->arena, aggregate));
    draft->query = outer;
    return TRUE;
}
