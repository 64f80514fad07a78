#include "semantic/change.h"

#include "base/array.h"

static List
change_all(Arena *arena, List formulas, FormulaChange change, gpointer data)
{
    List changed = { 0 };
    FOR_EACH (const Formula, formula, &formulas)
        changed = list_append(arena, changed, change(formula, data));
    return changed;
}

Query
query_change(Arena *arena, Query query, FormulaChange change, gpointer data)
{
    List *lists[] = { &query.dimensions, &query.measures, &query.unshown, &query.per };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = change_all(arena, *lists[i], change, data);
    List order = query.order;
    query.order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order)
        query_sort_by(arena, &query, change(key->formula, data), key->descending);
    query.filter = query.filter != NULL ? change(query.filter, data) : NULL;
    return query;
}

const Formula *
formula_change_args(Arena *arena, const Formula *formula, FormulaChange change, gpointer data)
{
    return formula_with_args(arena, formula, change_all(arena, formula->args, change, data));
}
