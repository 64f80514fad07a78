/* Sorts the result as the question asks. */
#include "base/array.h"
#include "planner/draft/draft.h"
#include "semantic/paths.h"

static const Formula *
sort_key(Draft *draft, const SortWish *wish)
{
    Query *query = &draft->query;
    const Item *item = wish->item;
    gboolean is_alphabetical = wish->direction != NULL && wish->direction->argument;
    if (item == NULL && query->measures.len > 0 && !is_alphabetical)
        return query->measures.pdata[0];
    if (item == NULL)
        return query->dimensions.len == 1 || is_alphabetical ? list_at(query->dimensions, 0) : NULL;
    if (item->kind == ITEM_MEASURE)
        return item->formula == NULL && query->measures.len > 0 ? query->measures.pdata[0]
                                                                : measure_said(draft, item);
    if (item->kind == ITEM_THING && item->is_plural)
        return draft_count(draft, item->table);
    if (query->table != NULL || formulas_find(query->dimensions, item->formula) >= 0)
        return item->formula;
    FOR_EACH (const Formula, measure, &query->measures) {
        if (formula_equal(formula_arg(measure, 0), item->formula))
            return measure;
    }
    if (item->formula->op == OP_TIME)
        return query_grain(query);
    List groups = list_concat(draft->arena, query->dimensions, query->unshown);
    FOR_EACH (const Formula, group, &groups) {
        if (group->op == OP_ROW && item->table != NULL &&
            path_leads_to_one(draft->context, group->entity.table, item->table)) {
            draft_add_once(draft, &query->unshown, item->formula);
            return item->formula;
        }
    }
    return NULL;
}

gboolean
draft_sorts(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    /* The first five in one order cannot be shown in another. */
    if (sketch->sorts.len > 0 &&
        ((draft->rank_key != NULL && !draft->rank_filters) || query->dimensions.len == 0))
        return FALSE;
    FOR_EACH (const SortWish, wish, &sketch->sorts) {
        const Formula *key = sort_key(draft, wish);
        if (key == NULL || (query->table != NULL && formula_is_aggregated(key)))
            return FALSE;
        query_sort_by(draft->arena, query, key,
                      wish->direction != NULL ? wish->direction->descending : formula_is_aggregated(key));
    }
    FOR_EACH (const Item, group, &sketch->groups) {
        if (query->table != NULL && query->limit == 0 && sketch->sorts.len == 0 &&
            formulas_find(query->dimensions, group->formula) >= 0)
            query_sort_by(draft->arena, query, group->formula, FALSE);
    }
    return parse_find(draft->parse, ITEM_SORT) == NULL || query->order.len > 0 ||
           (query->measures.len > 0 && query->dimensions.len > 0 &&
            !item_says(draft->parse, parse_find(draft->parse, ITEM_SORT), "order|ordered|ordering"));
}
