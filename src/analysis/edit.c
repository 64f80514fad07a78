#include "analysis/edit.h"

#include "analysis/dimensions.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "semantic/baseline.h"
#include "semantic/change.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

typedef struct {
    Arena *arena;
    const Formula *old, *new;
} Replacement;

/* With `new` in the place of `old`, and nothing twice. Either may be NULL. */
static List
list_edit(Arena *arena, List formulas, const Formula *old, const Formula *new)
{
    List edited = { 0 };
    for (guint i = 0; i < formulas.len + (old == NULL); i++) {
        const Formula *present = list_at(formulas, i);
        const Formula *formula = formula_equal(present, old) ? new : present;
        if (formula != NULL && formulas_find(edited, formula) < 0)
            edited = list_append(arena, edited, formula);
    }
    return edited;
}

/* Also in what is derived from it, but not in a ratio or a test, which are pieces of their own. */
static const Formula *
replace(const Formula *formula, gpointer data)
{
    const Replacement *replacement = data;
    if (formula_equal(formula, replacement->old))
        return replacement->new;
    return measure_is_derived(formula) ? formula_change_args(replacement->arena, formula, replace, data)
                                       : formula;
}

static gboolean
is_made_of(const Formula *formula, const Formula *measure)
{
    return formula_equal(formula, measure) ||
           (measure_is_derived(formula) && is_made_of(formula_arg(formula, 0), measure));
}

static Query
sum_up(Query rows)
{
    return (
        Query){ .filter = rows.filter, .period = rows.period, .time = rows.time, .all_rows = rows.all_rows };
}

static Query
remove_measure(QueryContext *context, Query query, const Formula *old)
{
    Arena *arena = context->arena;
    List measures = query.measures;
    FOR_EACH (const Formula, measure, &measures) {
        if (is_made_of(measure, old))
            query.measures = list_edit(arena, query.measures, measure, NULL);
    }
    List order = query.order;
    query.order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order) {
        if (!is_made_of(key->formula, old))
            query.order = list_append(arena, query.order, key);
        else if (key == order.pdata[0] && query.limit > 0 && query.measures.len > 0)
            query_sort_by(arena, &query, query.measures.pdata[0], key->descending);
    }
    return query;
}

static List
add_comparisons(Arena *arena, List measures, const Formula *measure)
{
    for (Op op = OP_EARLIER; op <= OP_GROWTH; op++)
        measures = list_edit(arena, measures, NULL, formula_op(arena, op, measure, NULL));
    return measures;
}

Query
edit_measure(QueryContext *context, Query query, const Formula *old, const Formula *new)
{
    Arena *arena = context->arena;
    if (new == NULL)
        return query_settle(context, remove_measure(context, query, old));
    if (old != NULL)
        return query_settle(context, query_change(arena, query, replace, &(Replacement){ arena, old, new }));
    query = query.table != NULL ? sum_up(query) : query;
    gboolean is_compared = FALSE;
    FOR_EACH (const Formula, measure, &query.measures)
        is_compared = is_compared || formula_compares(measure);
    query.measures = list_edit(arena, query.measures, NULL, new);
    if (is_compared && !measure_is_derived(new))
        query.measures = add_comparisons(arena, query.measures, new);
    return query_settle(context, query);
}

/* The tests that the reading leaves unsaid belong to the ranking, and must not outlive it unseen. */
static Query
drop_unsaid_tests(Arena *arena, const Query *before, Query after)
{
    List conjuncts = formula_conjuncts(arena, after.filter);
    List kept = { 0 };
    FOR_EACH (const Formula, test, &conjuncts) {
        if (!test_goes_without_saying(arena, before, test) || test_goes_without_saying(arena, &after, test))
            kept = list_append(arena, kept, test);
    }
    after.filter = formula_all(arena, kept);
    return after;
}

/* Turns the limit, and any test of groups, into a filter that keeps the same values of the one dimension. */
static Query
keep_chosen_groups(QueryContext *context, Query query)
{
    Arena *arena = context->arena;
    gboolean tests_groups = query.filter != NULL && formula_is_aggregated(query.filter);
    if ((query.limit == 0 && !tests_groups) || query.dimensions.len != 1 || query.unshown.len > 0 ||
        query.from != NULL || query_grain(&query) != NULL)
        return query;
    const Formula *chosen =
        formula_op(arena, OP_IN, query.dimensions.pdata[0],
                   formula_new(arena, (Formula){ OP_QUERY, .query = arena_copy(arena, &query) }));
    Query kept = query;
    kept.order = (List){ 0 };
    kept.limit = kept.offset = 0;
    kept.filter = NULL;
    List conjuncts = formula_conjuncts(arena, query.filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        if (!formula_is_aggregated(test) && !test_goes_without_saying(arena, &query, test))
            kept.filter = formula_and(arena, kept.filter, test);
    }
    kept.filter = formula_and(arena, kept.filter, chosen);
    CompiledQuery compiled;
    return query_compile(context, &kept, &compiled, NULL) ? kept : query;
}

static gboolean
baselines_equal(Baseline a, Baseline b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

Query
edit_group(QueryContext *context, Query query, const Formula *old, const Formula *new)
{
    Arena *arena = context->arena;
    const Query before = query;
    if (query.table != NULL)
        query = edit_measure(context, query, NULL, formula_aggregate(arena, OP_COUNT, query.table, NULL));
    if (old == NULL)
        query = keep_chosen_groups(context, query);
    if (old != NULL && new != NULL)
        query = query_change(arena, query, replace, &(Replacement){ arena, old, new });
    query.dimensions = list_edit(arena, query.dimensions, old, new);
    query.unshown = old != NULL ? list_edit(arena, query.unshown, old, NULL) : query.unshown;
    if (old != NULL && formulas_find(before.unshown, old) >= 0 && new != NULL)
        query.unshown = list_edit(arena, query.unshown, NULL, new);

    /* "Against the month before" follows the grain. */
    const Formula *grains[] = { query_grain(&before), query_grain(&query) };
    if (grains[0] != NULL && grains[1] != NULL &&
        baselines_equal(query.baseline, (Baseline){ .unit = grains[0]->unit, .count = 1 }) &&
        (query.period.kind == PERIOD_NONE || grains[0]->unit < query.period.unit))
        query.baseline.unit = grains[1]->unit;
    return drop_unsaid_tests(arena, &before, query_settle(context, query));
}

Query
edit_filter(QueryContext *context, Query query, const Formula *old, const Formula *new)
{
    Arena *arena = context->arena;
    query.filter = formula_all(arena, list_edit(arena, formula_conjuncts(arena, query.filter), old, new));
    return query_settle(context, query);
}

Baseline
baseline_before(const Query *query, const Clock *clock)
{
    const Period *period = &query->period;
    DayRange days = period_days(period, clock);
    if (days.from == 0 || days.until == 0)
        return query_grain(query) != NULL ? (Baseline){ .unit = query_grain(query)->unit, .count = 1 }
                                          : (Baseline){ 0 };
    if (period->kind == PERIOD_ROLLING)
        return (Baseline){ .unit = UNIT_DAY, .count = (int)(days.until - days.from) };
    return (Baseline){ .unit = period->unit, .count = period->count };
}

Query
edit_compare_alike(Query query)
{
    Period *period = &query.period;
    gboolean is_running = period->kind == PERIOD_CALENDAR && period->side == SIDE_WITHIN &&
                          period->unit > UNIT_DAY && period->offset + period->count == 1;
    period->to_date = period->to_date || (is_running && query.baseline.count > 0);
    return query;
}

Query
edit_period(QueryContext *context, Query query, Period period)
{
    const Clock *clock = &context->clock;
    Baseline old_step = baseline_before(&query, clock);
    DayRange old_days = period_days(&query.period, clock);
    gboolean was_with_last = baselines_equal(query.baseline, old_step) ||
                             (query.baseline.period.kind != PERIOD_NONE && old_days.from != 0 &&
                              baseline_days(&query, clock).until == old_days.from);
    query.period = period;
    /* Beside a grain, a year earlier stays a year earlier. */
    gboolean is_yearly = query_grain(&query) != NULL && query.baseline.unit == UNIT_YEAR;
    if (was_with_last && !is_yearly)
        query.baseline = baseline_before(&query, clock);
    return edit_compare_alike(query_settle(context, query));
}

static const Formula *
replace_time(const Formula *formula, gpointer data)
{
    const Replacement *replacement = data;
    if ((formula->op == OP_GRAIN || formula->op == OP_PART) &&
        formula_equal(formula_arg(formula, 0), replacement->old))
        return formula_with_args(replacement->arena, formula,
                                 list_append(replacement->arena, (List){ 0 }, replacement->new));
    return measure_is_derived(formula) ? formula_change_args(replacement->arena, formula, replace_time, data)
                                       : formula;
}

Query
edit_time(QueryContext *context, Query query, const Formula *time)
{
    Arena *arena = context->arena;
    Replacement replacement = { arena, query_time(context, &query),
                                formula_new(arena, (Formula){ OP_TIME }) };
    Query after = query_change(arena, query, replace_time, &replacement);
    after.time = NULL;
    after.time = formula_equal(time, query_time(context, &after)) ? NULL : time;
    return drop_unsaid_tests(arena, &query, after);
}

Query
edit_comparison(QueryContext *context, Query query, Baseline baseline)
{
    List measures = query.measures;
    gboolean compares = FALSE;
    FOR_EACH (const Formula, measure, &measures)
        compares = compares || formula_compares(measure);
    query.baseline = baseline;
    query.measures = compares ? measures : (List){ 0 };
    for (guint i = 0; !compares && i < measures.len; i++) {
        query.measures = list_append(context->arena, query.measures, measures.pdata[i]);
        if (!measure_is_derived(measures.pdata[i]))
            query.measures = add_comparisons(context->arena, query.measures, measures.pdata[i]);
    }
    return edit_compare_alike(query_settle(context, query));
}

Query
edit_order(QueryContext *context, Query query, SortKey key, guint limit)
{
    const Query before = query;
    const SortKey *first = list_at(query.order, 0);
    if (first == NULL || !formula_equal(first->formula, key.formula) || first->descending != key.descending) {
        query.order = (List){ 0 };
        query.offset = 0;
        if (key.formula != NULL)
            query_sort_by(context->arena, &query, key.formula, key.descending);
    }
    query.limit = limit;
    query.offset = limit > 0 ? query.offset : 0;
    query.per = limit > 0 && key.formula != NULL ? query.per : (List){ 0 };
    return drop_unsaid_tests(context->arena, &before, query_settle(context, query));
}

Query
edit_columns(QueryContext *context, Query query, List columns)
{
    List order = query.order;
    query.dimensions = columns;
    query.order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order) {
        if (!query.distinct || formulas_find(columns, key->formula) >= 0)
            query.order = list_append(context->arena, query.order, key);
    }
    return query;
}
