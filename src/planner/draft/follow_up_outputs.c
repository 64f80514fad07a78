/* Edits what the query before shows: its measures, its columns and its groups. */
#include "base/array.h"
#include "planner/draft/draft.h"
#include "planner/traits.h"
#include "semantic/tables.h"

static void
substitute_all(Draft *draft, const Formula *old, const Formula *new)
{
    Query *query = &draft->query;
    List *lists[] = { &query->dimensions, &query->measures, &query->per };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        List before = *lists[i];
        *lists[i] = (List){ 0 };
        FOR_EACH (const Formula, formula, &before)
            draft_add_once(draft, lists[i], formula_substitute(draft->arena, formula, old, new));
    }
    List order = query->order;
    query->order = (List){ 0 };
    FOR_EACH (const SortKey, key, &order)
        query_sort_by(draft->arena, query, formula_substitute(draft->arena, key->formula, old, new),
                      key->descending);
}

/* Makes the rows that the query was about a condition, for a new question on them. */
static gboolean
keep_only_rows(Draft *draft)
{
    Query *query = &draft->query;
    Query rows = { .filter = query->filter, .all_rows = query->all_rows };
    gboolean keeps_period = FALSE;
    for (guint i = 0; i < draft->parse->count; i++)
        keeps_period |=
            draft->parse->items[i]->kind == ITEM_THEY &&
            (draft->parse->items[i]->argument || (item_says(draft->parse, draft->parse->items[i], "that") &&
                                                  query->limit > 0 && query->table == NULL));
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
        if (!table_has_names(table))
            name_owners(draft, table);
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
    is_about_them |= query->limit == 1 && !sketch->adds && sketch->measures.len > 0 &&
                     ((const Item *)sketch->measures.pdata[0])->is_owned;
    if ((is_about_them || query->table != NULL) && !keep_only_rows(draft))
        return FALSE;
    const Formula *old = list_at(query->measures, 0);
    /* After the top five, "their costs" ranks no others. */
    const Item *first = sketch->measures.len > 0 ? sketch->measures.pdata[0] : sketch->head;
    if (old != NULL && !sketch->adds && !(first != NULL && first->is_owned && query->limit > 0)) {
        substitute_all(draft, old, said.pdata[0]);
        List conjuncts = formula_conjuncts(draft->arena, query->filter);
        FOR_EACH (const Formula, conjunct, &conjuncts) {
            if (formula_is_aggregated(conjunct))
                return FALSE;
        }
    }
    FOR_EACH (const Formula, measure, &said)
        draft_add_once(draft, &query->measures, measure);
    draft->base = list_at(draft_measured_tables(draft), 0);
    return draft->base != NULL;
}

gboolean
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
        /* "How many times has it been rented" counts the rentals. */
        const Item *event = item->formula == NULL && item->is_verb ? draft_find(draft, ITEM_EVENT) : NULL;
        /* After the best model, "how many of those are in stock" does not count its sales. */
        if (item->formula == NULL && !item->is_verb && sketch->has_pronoun && draft->query.limit > 0 &&
            draft->query.table == NULL && draft_find(draft, ITEM_CONDITION) != NULL)
            return FALSE;
        const Formula *measure = item->formula == NULL || item->kind == ITEM_THING
                                     ? formula_aggregate(draft->arena, OP_COUNT,
                                                         event != NULL         ? event->table
                                                         : item->table != NULL ? item->table
                                                                               : draft->base,
                                                         NULL)
                                 : item->kind == ITEM_MEASURE ? measure_said(draft, item)
                                                              : measure_of_attribute(draft, item->formula);
        if (measure == NULL || (item->over != NULL && !list_has(draft->taken, item)))
            return FALSE;
        draft_add(draft, &said, measure);
    }
    /* In "just the web orders" the noun only goes with the condition. */
    const Item *described = draft_find(draft, ITEM_CONDITION);
    if (said.len == 0 && sketch->shown.len == 1 && sketch->head->kind == ITEM_THING && described != NULL &&
        !sketch->asks_for_list && !sketch->asks_which &&
        (described->end == sketch->head->start || described->start == sketch->head->end ||
         described->start == sketch->head->start))
        return TRUE;
    if (said.len == 0 && parse_item(draft->parse, 0)->kind == ITEM_NOT && sketch->clauses.len > 1)
        return TRUE;
    gboolean swaps_measure =
        draft->query.table == NULL && !sketch->has_pronoun && !sketch->asks_for_list && sketch->rank == NULL;
    FOR_EACH (const Item, item, &sketch->shown) {
        const Formula *measure = !swaps_measure                 ? NULL
                                 : item->kind == ITEM_ATTRIBUTE ? measure_of_attribute(draft, item->formula)
                                 : item->is_plural && table_is_event(draft->context, item->table)
                                     ? formula_aggregate(draft->arena, OP_COUNT, item->table, NULL)
                                     : NULL;
        /* After an average, another column is averaged too. */
        const Formula *old = list_at(draft->query.measures, 0);
        if (swaps_measure && item->kind == ITEM_ATTRIBUTE && old != NULL && old->op == OP_AVERAGE &&
            formula_is_quantity(draft->context, item->formula))
            measure = formula_aggregate(draft->arena, OP_AVERAGE, item->table, item->formula);
        if (measure != NULL)
            draft_add(draft, &said, measure);
        else if (said.len > 0)
            return FALSE;
    }
    if (said.len > 0)
        return edit_measures(draft, said);
    /* "What about suppliers", after the top customers. */
    const Formula *dimension = list_at(draft->query.dimensions, draft->query.dimensions.len - 1);
    if (sketch->shown.len == 1 && draft->query.table == NULL && dimension != NULL && !sketch->has_pronoun &&
        !sketch->adds && !sketch->head->is_owned && !sketch->asks_for_list) {
        substitute_all(draft, dimension, sketch->head->formula);
        return draft->query.unshown.len == 0 && !formula_is_quantity(draft->context, sketch->head->formula);
    }
    gboolean says_more =
        sketch->groups.len + sketch->sorts.len + sketch->removed.len + sketch->times.len > 0 ||
        sketch->rank != NULL || sketch->limit != NULL || sketch->share != NULL || sketch->window != NULL ||
        sketch->change != NULL || sketch->earlier != NULL || sketch->clauses.len > 1 ||
        sketch_main_clause(sketch)->items.len > 0;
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

gboolean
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
        /* After orders, "by status" is their own. */
        draft->parse->cost +=
            group->kind == ITEM_ATTRIBUTE && group->table != NULL && group->table != draft->base ? 2 : 0;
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
        /* "I meant financial year" is about the period. */
        if (says_instead && group->formula->op == OP_GRAIN && group->formula->unit == query->period.unit &&
            query->period.count == 1 && query->period.kind != PERIOD_NONE &&
            query->period.kind != PERIOD_ROLLING)
            return FALSE;
        if (old != NULL)
            substitute_all(draft, old, group->formula);
        draft_add_once(draft, &query->dimensions, group->formula);
        if (sketch->rank != NULL)
            draft_add(draft, &query->per, group->formula);
    }
    return TRUE;
}
