/* A follow-up edits the query before it, and keeps all that it does not speak of. */
#include "base/array.h"
#include "english/periods.h"
#include "planner/draft/draft.h"
#include "planner/meanings.h"
#include "semantic/measure.h"
#include "semantic/tables.h"

gboolean
sketch_follows_up(const Sketch *sketch)
{
    if (sketch->parse->before == NULL)
        return FALSE;
    gboolean names_something = sketch->head != NULL || sketch->subject != NULL;
    FOR_EACH (const Item, measure, &sketch->measures)
        names_something |=
            measure->formula != NULL && !measure->is_owned && !item_is(parse_item(sketch->parse, 0), ITEM_BY);
    FOR_EACH (const Item, item, &sketch->shown) {
        if (item->is_owned && sketch->subject == NULL)
            return TRUE;
    }
    return !names_something || sketch->leans || sketch->has_pronoun ||
           (sketch->adds && sketch->subject == NULL && sketch->groups.len == 0) || sketch->removed.len > 0;
}

/* Whether a measure is only another form of one, such as its share or its change. */
static gboolean
is_derived(const Formula *measure)
{
    return measure->op >= OP_EARLIER && measure->op <= OP_MOVING_AVERAGE;
}

static void
keep_plain_measures(Draft *draft)
{
    List all = draft->query.measures;
    draft->query.measures = (List){ 0 };
    FOR_EACH (const Formula, measure, &all) {
        if (!is_derived(measure))
            draft_add(draft, &draft->query.measures, measure);
    }
}

static const Formula *
substitute(Arena *arena, const Formula *formula, const Formula *old, const Formula *new)
{
    if (formula == NULL || formula_equal(formula, old))
        return formula != NULL ? new : NULL;
    List args = { 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        args = list_append(arena, args, substitute(arena, arg, old, new));
    return formula_with_args(arena, formula, args);
}

static void
substitute_all(Draft *draft, const Formula *old, const Formula *new)
{
    Query *query = &draft->query;
    List *lists[] = { &query->dimensions, &query->measures, &query->per };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        List before = *lists[i];
        *lists[i] = (List){ 0 };
        FOR_EACH (const Formula, formula, &before)
            draft_add_once(draft, lists[i], substitute(draft->arena, formula, old, new));
    }
    List order = query->order;
    query->order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order)
        query_sort_by(draft->arena, query, substitute(draft->arena, key->formula, old, new), key->descending);
}

/* Makes the rows that the query was about a condition, for a new question on them. */
static gboolean
keep_only_rows(Draft *draft)
{
    Query *query = &draft->query;
    Query rows = { .filter = query->filter, .all_rows = query->all_rows };
    gboolean keeps_period = FALSE;
    for (guint i = 0; i < draft->parse->count; i++)
        keeps_period |= draft->parse->items[i]->kind == ITEM_THEY && draft->parse->items[i]->argument;
    if (query->limit > 0 || (query->filter != NULL && formula_is_aggregated(query->filter))) {
        Query best = *query;
        const Formula *chosen = query->table != NULL
                                    ? formula_row(draft->arena, (Entity){ query->table })
                                    : list_at(query->unshown.len > 0 ? query->unshown : query->dimensions, 0);
        if (query->per.len > 0 ||
            (query->table == NULL && query->dimensions.len > 1 && query->unshown.len == 0))
            return FALSE;
        best.dimensions = list_append(draft->arena, (List){ 0 }, chosen);
        best.measures = best.unshown = (List){ 0 };
        rows.filter = formula_op(
            draft->arena, OP_IN, chosen,
            formula_new(draft->arena, (Formula){ OP_QUERY, .query = arena_copy(draft->arena, &best) }));
    } else if (query->period.kind != PERIOD_NONE && !keeps_period) {
        const Formula *time = query->time != NULL ? query->time : time_of_table(draft->context, draft->base);
        rows.filter =
            formula_and(draft->arena, rows.filter, formula_during(draft->arena, time, query->period));
    }
    rows.period = keeps_period ? query->period : rows.period;
    *query = rows;
    return TRUE;
}

/* "Who are they", "list them", "their emails". */
static gboolean
list_them(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    const Formula *measure = list_at(query->measures, 0);
    const Formula *counted =
        measure != NULL && measure->op == OP_COUNT_DISTINCT ? formula_arg(measure, 0) : NULL;
    const Formula *dimension = list_at(query->dimensions, 0);
    const Table *table = sketch->subject != NULL ? sketch->subject->table : draft->base;
    if (query->table == NULL && dimension != NULL && dimension->op == OP_ROW && sketch->subject == NULL &&
        sketch->shown.len > 0) {
        FOR_EACH (const Item, item, &sketch->shown)
            draft_add_once(draft, &query->dimensions, item->formula);
        return TRUE;
    }
    if (counted != NULL && sketch->shown.len == 0 && dimension == NULL) {
        *query = (Query){
            .dimensions = measure->args, .filter = query->filter, .period = query->period, .time = query->time
        };
        draft_add(draft, &query->measures, formula_aggregate(draft->arena, OP_COUNT, table, NULL));
        return TRUE;
    }
    if (query->table != table) {
        if ((sketch->subject == NULL && (measure == NULL || measure->op != OP_COUNT)) ||
            ((query->limit > 0 || table != draft->base) && !keep_only_rows(draft)))
            return FALSE;
        *query = (Query){ table, .filter = query->filter, .period = query->period, .time = query->time,
                          .all_rows = query->all_rows };
        if (table_labels(draft->arena, table).len > 0)
            draft_add(draft, &query->dimensions, formula_row(draft->arena, (Entity){ table }));
        else
            draft_list_rows(draft, table);
    }
    draft->base = table;
    FOR_EACH (const Item, item, &sketch->shown) {
        if (item != sketch->subject)
            draft_add_once(draft, &query->dimensions, item->formula);
    }
    if (sketch->wants_details)
        draft_list_rows(draft, table);
    return TRUE;
}

static void
count_rows(Draft *draft)
{
    Query *query = &draft->query;
    *query = (Query){
        .filter = query->filter, .period = query->period, .time = query->time, .all_rows = query->all_rows
    };
    draft_add(draft, &query->measures, formula_aggregate(draft->arena, OP_COUNT, draft->base, NULL));
}

static gboolean
edit_measures(Draft *draft, List said)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    gboolean is_about_them = sketch->has_pronoun && !sketch->adds &&
                             !(sketch->measures.len > 0 &&
                               ((const Item *)sketch->measures.pdata[0])->is_owned && query->table == NULL) &&
                             (query->limit > 0 || query->dimensions.len == 0 || query->table != NULL);
    if ((is_about_them || query->table != NULL) && !keep_only_rows(draft))
        return FALSE;
    const Formula *old = list_at(query->measures, 0);
    if (old != NULL && !sketch->adds) {
        substitute_all(draft, old, said.pdata[0]);
        List conjuncts = formula_conjuncts(draft->arena, query->filter);
        FOR_EACH (const Formula, conjunct, &conjuncts) {
            if (formula_is_aggregated(conjunct))
                return FALSE;
        }
    }
    FOR_EACH (const Formula, measure, &said)
        draft_add_once(draft, &query->measures, measure);
    draft->base = list_at(draft_facts(draft), 0);
    return draft->base != NULL;
}

static gboolean
edit_outputs(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    List said = { 0 };
    List items = sketch->rank_by != NULL ? list_append(draft->arena, sketch->measures, sketch->rank_by)
                                         : sketch->measures;
    items = sketch->rank != NULL && sketch->rank->owner != NULL && sketch->rank->owner->kind == ITEM_MEASURE
                ? list_append(draft->arena, items, sketch->rank->owner)
                : items;
    FOR_EACH (const Item, item, &items) {
        const Formula *measure =
            item->formula == NULL || item->kind == ITEM_THING
                ? formula_aggregate(draft->arena, OP_COUNT, item->table != NULL ? item->table : draft->base,
                                    NULL)
            : item->kind == ITEM_MEASURE ? measure_said(draft, item)
                                         : measure_of_attribute(draft, item->formula);
        if (measure == NULL || (item->over != NULL && !list_has(draft->taken, item)))
            return FALSE;
        draft_add(draft, &said, measure);
    }
    gboolean swaps_measure =
        draft->query.table == NULL && !sketch->has_pronoun && !sketch->asks_for_list && sketch->rank == NULL;
    FOR_EACH (const Item, item, &sketch->shown) {
        const Formula *measure = !swaps_measure                 ? NULL
                                 : item->kind == ITEM_ATTRIBUTE ? measure_of_attribute(draft, item->formula)
                                 : item->is_plural && table_is_event(draft->context, item->table)
                                     ? formula_aggregate(draft->arena, OP_COUNT, item->table, NULL)
                                     : NULL;
        if (measure != NULL)
            draft_add(draft, &said, measure);
        else if (said.len > 0)
            return FALSE;
    }
    if (said.len > 0)
        return edit_measures(draft, said);
    /* "What about suppliers", after the top customers. */
    const Item *described = draft_find(draft, ITEM_CONDITION);
    if (sketch->shown.len == 1 && sketch->head->kind == ITEM_THING && described != NULL &&
        !sketch->asks_for_list && !sketch->asks_which &&
        (described->end == sketch->head->start || described->start == sketch->head->end ||
         described->start == sketch->head->start))
        return TRUE;
    const Formula *dimension = list_at(draft->query.dimensions, draft->query.dimensions.len - 1);
    if (sketch->shown.len == 1 && draft->query.table == NULL && dimension != NULL && !sketch->has_pronoun &&
        !sketch->adds && !sketch->head->is_owned && !sketch->asks_for_list) {
        substitute_all(draft, dimension, sketch->head->formula);
        return draft->query.unshown.len == 0;
    }
    gboolean says_more = sketch->groups.len + sketch->sorts.len + sketch->removed.len > 0 ||
                         sketch->rank != NULL || sketch->limit != NULL || sketch->share != NULL ||
                         sketch->window != NULL || sketch->change != NULL || sketch->earlier != NULL ||
                         sketch->clauses.len > 1 || sketch_main_clause(sketch)->items.len > 0;
    gboolean asks = sketch->asks_for_list || sketch->asks_which || sketch->asks_who ||
                    sketch->wants_details || sketch->has_pronoun;
    if (sketch->shown.len > 0 || (asks && !says_more) ||
        ((sketch->asks_which || sketch->asks_who) && draft->query.dimensions.len == 0))
        return (sketch->subject == NULL || sketch->subject->table == draft->base || sketch->has_pronoun) &&
               list_them(draft);
    return says_more || sketch->wants_all_rows;
}

static gboolean
is_of_time(const Formula *dimension)
{
    return dimension->op == OP_GRAIN || dimension->op == OP_PART;
}

static gboolean
edit_groups(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    gboolean says_instead = parse_find(draft->parse, ITEM_INSTEAD) != NULL;
    if (sketch->groups.len > 0 && (query->table != NULL || query->limit > 0) && !says_instead &&
        sketch->rank == NULL) {
        Query before = *query;
        if (!keep_only_rows(draft))
            return FALSE;
        if (before.table != NULL) {
            count_rows(draft);
        } else {
            before.filter = formula_and(draft->arena, before.filter, query->filter);
            before.order = (List){ 0 };
            before.limit = before.offset = 0;
            *query = before;
        }
    }
    FOR_EACH (const Item, group, &sketch->groups) {
        const Formula *old = NULL;
        gboolean replaces = says_instead || is_of_time(group->formula) ||
                            (!sketch->splits && !sketch->adds && sketch->rank == NULL);
        FOR_EACH (const Formula, dimension, &draft->parse->before->dimensions) {
            if (replaces && group == sketch->groups.pdata[0] &&
                formulas_find(query->dimensions, dimension) >= 0 &&
                draft->parse->before->limit * !says_instead == 0 &&
                (is_of_time(dimension) == is_of_time(group->formula) || (says_instead && old == NULL)))
                old = dimension;
        }
        if (old != NULL)
            substitute_all(draft, old, group->formula);
        draft_add_once(draft, &query->dimensions, group->formula);
        if (sketch->rank != NULL)
            draft_add(draft, &query->per, group->formula);
    }
    return TRUE;
}

/* The value that a condition tests, by which a later one on the same value replaces it. */
static const Formula *
tested_value(const Formula *condition)
{
    if (condition->op == OP_NOT || condition->op == OP_EXISTS || condition->op == OP_AND ||
        condition->op == OP_OR)
        return condition->args.len > 0 ? tested_value(formula_arg(condition, 0)) : condition;
    return condition->args.len > 0 ? formula_arg(condition, 0) : condition;
}

static gboolean
is_replaced_by(const Formula *old, const Formula *new)
{
    gboolean are_bounds =
        old->op >= OP_LESS && old->op <= OP_AT_LEAST && new->op >= OP_LESS &&new->op <= OP_AT_LEAST;
    const Formula *first = tested_value(old);
    const Formula *second = tested_value(new);
    if (are_bounds && (old->op >= OP_GREATER) != (new->op >= OP_GREATER))
        return FALSE;
    return (first->op == OP_COLUMN ? first->column == second->column : formula_equal(first, second)) &&
           new->op != OP_NOT && !(old->op == OP_NOT && formula_arg(old, 0)->op == OP_MISSING) &&
           formula_find(old, OP_QUERY) == NULL;
}

static gboolean
edit_filter(Draft *draft)
{
    Query *query = &draft->query;
    const Formula *time = query->time;
    List old = formula_conjuncts(draft->arena, query->filter);
    query->filter = NULL;
    if (!draft_choose_part(draft) || !draft_clauses(draft))
        return FALSE;
    query->time = time != NULL || query->period.kind != PERIOD_NONE ? time : query->time;
    List added = formula_conjuncts(draft->arena, query->filter);
    const Formula *kept = NULL;
    FOR_EACH (const Formula, conjunct, &old) {
        gboolean is_replaced = FALSE;
        FOR_EACH (const Formula, new, &added)
            is_replaced |= is_replaced_by(conjunct, new);
        /* "Add Spain" might be a second value, which is more than a swap can say. */
        if (is_replaced && draft->sketch->adds)
            return FALSE;
        draft->parse->cost -= is_replaced ? 2 : 0;
        kept = is_replaced ? kept : formula_and(draft->arena, kept, conjunct);
    }
    query->filter = formula_and(draft->arena, kept, query->filter);
    return TRUE;
}

static gboolean
edit_period(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    const Item *said = list_at(draft->periods, 0);
    Period before = query->period;
    if (said != NULL && draft->periods.len == 1) {
        Item period = *said;
        Period other = before;
        periods_share_year(&period.period, &other, &draft->context->clock);
        draft->periods = list_append(draft->arena, (List){ 0 }, arena_copy(draft->arena, &period));
        const Formula *inner = query->filter != NULL && before.kind == PERIOD_NONE
                                   ? formula_find(query->filter, OP_DURING)
                                   : NULL;
        if (inner != NULL) {
            query->filter = substitute(draft->arena, query->filter, inner,
                                       formula_during(draft->arena, formula_arg(inner, 0), period.period));
            return !sketch->compares && formula_find(substitute(draft->arena, draft->parse->before->filter,
                                                                inner, formula_arg(inner, 0)),
                                                     OP_DURING) == NULL;
        }
        if (sketch->compares && before.kind != PERIOD_NONE)
            draft_add(draft, &draft->periods,
                      arena_copy(draft->arena, (&(Item){ ITEM_PERIOD, .period = before })));
        else if (query->baseline.period.kind != PERIOD_NONE)
            return FALSE;
    }
    if (sketch->earlier != NULL && !sketch->compares && sketch->change == NULL) {
        gboolean is_own = sketch->earlier->count == 0;
        query->period =
            period_earlier(&before, is_own ? before.unit : sketch->earlier->unit,
                           is_own ? MAX(before.count, ABS(before.offset) * (before.kind == PERIOD_ROLLING))
                                  : sketch->earlier->count,
                           &draft->context->clock);
        return before.kind != PERIOD_NONE && said == NULL && query->baseline.period.kind == PERIOD_NONE;
    }
    if (sketch->earlier != NULL || sketch->change != NULL || draft->periods.len > 1)
        keep_plain_measures(draft);
    return draft_periods(draft);
}

static gboolean
edit_ranking(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *rank = sketch->rank;
    Query *query = &draft->query;
    const SortKey *old = list_at(query->order, 0);
    if (sketch->limit != NULL)
        query->limit = number_as_int(&sketch->limit->number);
    if (sketch->sorts.len > 0 && query->limit > 0 && sketch->limit == NULL)
        return FALSE;
    if (rank != NULL) {
        const Formula *own =
            rank->argument == RANK_TIME ? time_of_table(draft->context, draft->base) : rank->formula;
        const Formula *key = own != NULL && query->table != NULL ? own
                             : old != NULL && (query->table != NULL || formula_is_aggregated(old->formula))
                                 ? old->formula
                                 : list_at(query->measures, 0);
        if (key == NULL ||
            (query->table == NULL &&
             (query->dimensions.len == 0 || (own != NULL && formulas_find(query->measures, own) < 0))))
            return FALSE;
        query->order = (List){ 0 };
        query_sort_by(draft->arena, query, key, rank->descending);
        query->limit = rank->count > 0                                  ? (guint)rank->count
                       : query->limit > 0 && rank->argument == RANK_TOP ? query->limit
                                                                        : 1;
        query->offset = rank->offset;
        return sketch->sorts.len == 0;
    }
    if (sketch->sorts.len > 0)
        query->order = (List){ 0 };
    return sketch->sorts.len == 0 || draft_sorts(draft);
}

static gboolean
remove_item(Draft *draft, const Item *item)
{
    Query *query = &draft->query;
    Query before = *query;
    if (item->kind == ITEM_PERIOD ||
        (item->kind == ITEM_ATTRIBUTE && query->period.kind != PERIOD_NONE &&
         (item->formula->op == OP_TIME || formula_is_time(draft->context, item->formula))))
        query->period = (Period){ 0 };
    if (item->kind == ITEM_RANK)
        query->limit = query->offset = query->per.len = 0;
    List conjuncts = formula_conjuncts(draft->arena, query->filter);
    query->filter = NULL;
    FOR_EACH (const Formula, conjunct, &conjuncts) {
        gboolean is_meant =
            item->formula != NULL &&
            (item->kind == ITEM_CONDITION ? formula_equal(conjunct, item->formula)
             : item->kind == ITEM_THING   ? formula_table(draft->context, conjunct) == item->table
                                          : formula_equal(tested_value(conjunct), item->formula));
        query->filter = is_meant ? query->filter : formula_and(draft->arena, query->filter, conjunct);
    }
    List *outputs = item->kind == ITEM_MEASURE ? &query->measures : &query->dimensions;
    int place =
        item->formula != NULL && query_equal(query, &before) ? formulas_find(*outputs, item->formula) : -1;
    if (place >= 0)
        *outputs = list_without(draft->arena, *outputs, place);
    return !query_equal(query, &before);
}

gboolean
draft_follow_up(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    *query = *draft->parse->before;
    query->all_rows |= sketch->wants_all_rows;
    draft->base = query->table != NULL ? query->table : list_at(draft_facts(draft), 0);
    if (draft->base == NULL || query->from != NULL || sketch->novelty != NULL || sketch->divisor != NULL)
        return FALSE;
    FOR_EACH (const Item, item, &sketch->removed) {
        if (!remove_item(draft, item))
            return FALSE;
    }
    if (!edit_outputs(draft) || !edit_groups(draft) || !edit_filter(draft))
        return FALSE;
    if (sketch->share != NULL || sketch->window != NULL)
        keep_plain_measures(draft);
    return draft_shares(draft) && edit_period(draft) && draft_windows(draft) && edit_ranking(draft);
}
