#include "analysis/settle.h"

#include "base/array.h"
#include "semantic/baseline.h"
#include "semantic/change.h"
#include "semantic/measure.h"

typedef struct {
    QueryContext *context;
    const Query *query;
    List groups;
} Settling;

const Formula *
measure_base(const Formula *measure)
{
    while (measure_is_derived(measure))
        measure = formula_arg(measure, 0);
    return measure;
}

List
query_groups(Arena *arena, const Query *query)
{
    return list_concat(arena, query->dimensions, query->unshown);
}

static List
those_among(Arena *arena, List formulas, List others)
{
    List kept = { 0 };
    FOR_EACH (const Formula, formula, &formulas)
        kept = formulas_find(others, formula) >= 0 ? list_append(arena, kept, formula) : kept;
    return kept;
}

/* A share within a group that is gone becomes a share of the whole. */
static const Formula *
widen_shares(const Formula *formula, gpointer data)
{
    const Settling *settling = data;
    Arena *arena = settling->context->arena;
    formula = formula_change_args(arena, formula, widen_shares, data);
    if (formula->op != OP_SHARE)
        return formula;
    List within = those_among(arena, list_without(arena, formula->args, 0), settling->groups);
    within = within.len < settling->groups.len ? within : (List){ 0 };
    return formula_with_args(arena, formula, list_concat(arena, (List){ formula->args.pdata, 1 }, within));
}

static gboolean
can_compare(const Query *query)
{
    if (query->period.kind == PERIOD_NONE)
        return query_grain(query) != NULL && query->baseline.count != 0;
    return query->baseline.count != 0 || query->baseline.period.kind != PERIOD_NONE;
}

static gboolean
has_footing(const Settling *settling, const Formula *formula)
{
    if (!formula_is_aggregated(formula))
        return TRUE;
    gboolean has_grain = query_grain(settling->query) != NULL;
    Op op = formula->op;
    if ((op >= OP_EARLIER && op <= OP_GROWTH && !can_compare(settling->query)) ||
        (op == OP_SHARE && settling->groups.len == 0) || (op == OP_MOVING_AVERAGE && !has_grain) ||
        (op == OP_RUNNING_TOTAL &&
         !(has_grain && measure_is_additive(settling->context, formula_arg(formula, 0)))))
        return FALSE;
    FOR_EACH (const Formula, arg, &formula->args) {
        if (!has_footing(settling, arg))
            return FALSE;
    }
    return TRUE;
}

/* What cannot stand gives way to the measure that it was made of. */
static List
settle_measures(const Settling *settling, List measures)
{
    List kept = { 0 };
    FOR_EACH (const Formula, measure, &measures) {
        const Formula *standing = has_footing(settling, measure) ? measure : measure_base(measure);
        if (has_footing(settling, standing) && formulas_find(kept, standing) < 0)
            kept = list_append(settling->context->arena, kept, standing);
    }
    return kept;
}

static const Formula *
settle_filter(const Settling *settling, const Formula *filter)
{
    Arena *arena = settling->context->arena;
    List conjuncts = formula_conjuncts(arena, filter);
    List kept = { 0 };
    FOR_EACH (const Formula, test, &conjuncts) {
        gboolean has_groups = settling->groups.len > 0 || !formula_is_aggregated(test);
        if (has_groups && has_footing(settling, test) && formulas_find(kept, test) < 0)
            kept = list_append(arena, kept, test);
    }
    return formula_all(arena, kept);
}

static void
settle_order(const Settling *settling, Query *query)
{
    Arena *arena = settling->context->arena;
    List order = query->order;
    query->per = those_among(arena, query->per, settling->groups);
    /* With no group left to choose among, "the top 5" says nothing. */
    if (settling->groups.len == query->per.len) {
        query->order = query->per = (List){ 0 };
        query->limit = query->offset = 0;
        return;
    }
    query->order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order) {
        if (formula_is_aggregated(key->formula) ? has_footing(settling, key->formula)
                                                : formulas_find(settling->groups, key->formula) >= 0)
            query->order = list_append(arena, query->order, key);
    }
    /* A limit must not be left to keep whichever groups come first. */
    const SortKey *lost = query->order.len == 0 ? list_at(order, 0) : NULL;
    if (lost == NULL || query->limit == 0)
        return;
    if (formula_is_aggregated(lost->formula) && query->measures.len > 0) {
        query_sort_by(arena, query, query->measures.pdata[0], lost->descending);
    } else {
        query->per = (List){ 0 };
        query->limit = query->offset = 0;
    }
}

Query
query_settle(QueryContext *context, Query query)
{
    if (query.table != NULL)
        return query;
    Settling settling = { context, &query, query_groups(context->arena, &query) };
    query = query_change(context->arena, query, widen_shares, &settling);
    query.measures = settle_measures(&settling, query.measures);
    query.filter = settle_filter(&settling, query.filter);
    settle_order(&settling, &query);

    gboolean compares = FALSE;
    List formulas = query_formulas(context->arena, &query);
    FOR_EACH (const Formula, formula, &formulas)
        compares = compares || formula_compares(formula);
    if (!compares)
        query.baseline = (Baseline){ 0 };
    return query;
}
