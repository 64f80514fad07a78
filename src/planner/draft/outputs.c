/* Settles whether the query lists rows or gives figures for groups, and what it shows. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/draft/draft.h"
#include "planner/traits.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

#define FEW_VALUES 30

List
output_items(const Draft *draft)
{
    List items = { 0 };
    List said = list_concat(draft->arena, draft->sketch->groups, draft->sketch->shown);
    FOR_EACH (const Item, item, &said) {
        if (!list_has(draft->taken, item))
            draft_add(draft, &items, item);
    }
    return items;
}

/* In "the name of each customer", the attribute stands for the row. */
gboolean
is_told_by_attribute(const Draft *draft, const Item *thing, gboolean by_any)
{
    FOR_EACH (const Item, item, &draft->sketch->shown) {
        gboolean is_own = item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_COLUMN &&
                          !list_has(draft->taken, item) && item->table == thing->table &&
                          formulas_equal(item->formula->entity.via, thing->formula->entity.via);
        const ForeignKey *key = item->formula->op == OP_COLUMN ? column_own_key(item->formula->column) : NULL;
        if ((is_own && (by_any || column_identifies_rows(item->formula->column))) ||
            (key != NULL && key->to == thing->table && key->from != key->to))
            return TRUE;
    }
    return FALSE;
}

/* "Name" may be two columns. */
void
add_output(Draft *draft, const Item *item)
{
    draft_add_once(draft, &draft->query.dimensions, item->formula);
    if (item->kind == ITEM_ATTRIBUTE && item->mention != NULL && item->mention->partner != NULL &&
        item->formula->op == OP_COLUMN) {
        Formula partner = *item->formula;
        partner.column = item->mention->partner;
        draft_add_once(draft, &draft->query.dimensions, formula_new(draft->arena, partner));
    }
}

/* In "revenue per customer by region" the customers divide. */
static void
divide_per_thing(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    gboolean is_second = sketch->groups.len > 1 && ((const Item *)sketch->groups.pdata[0])->is_series;
    const Item *unit = list_at(sketch->groups, is_second);
    const Item *next = list_at(sketch->groups, !is_second);
    const Utterance *utterance = draft->parse->utterance;
    if (unit == NULL || draft->query.measures.len != 1 || unit->kind != ITEM_THING ||
        unit == sketch->ranked || !utterance_has(utterance, unit->start - 1, "per"))
        return;
    /* Nobody wants a row for each visit, but they may for each customer. */
    gboolean is_one_of_many = (next != NULL && utterance_has(utterance, next->start - 1, "by")) ||
                              (table_is_event(draft->context, unit->table) &&
                               table_time_column(draft->context->registry, unit->table) != NULL &&
                               !name_has_word(table_time_column(draft->context->registry, unit->table)->name,
                                              "update|updated|modified|opened"));
    if (!is_one_of_many || sketch->rank != NULL)
        return;
    Item average = { ITEM_MEASURE, OP_AVERAGE, .formula = draft->query.measures.pdata[0],
                     .over = unit->formula };
    const Formula *quotient = measure_said(draft, arena_copy(draft->arena, &average));
    if (quotient->op != OP_DIVIDE)
        return;
    draft->query.measures = list_append(draft->arena, (List){ 0 }, quotient);
    draft_add(draft, &draft->taken, unit);
}

/* "The building with the highest cost per unit" ranks buildings, and not within each unit. */
static void
rank_per_thing(Draft *draft)
{
    const Item *unit = list_at(draft->sketch->groups, 0);
    if (unit == NULL || unit->kind != ITEM_THING || draft->ranked == NULL ||
        draft->ranked->entity.table == NULL || draft->rank_filters ||
        unit->start != draft->sketch->rank->end + 1 ||
        !utterance_has(draft->parse->utterance, unit->start - 1, "per") ||
        !formula_is_aggregated(draft->rank_key) ||
        !path_leads_to_one(draft->context, unit->table, draft->ranked->entity.table))
        return;
    Item average = { ITEM_MEASURE, OP_AVERAGE, .formula = draft->rank_key, .over = unit->formula };
    draft->rank_key = measure_said(draft, arena_copy(draft->arena, &average));
    draft_add(draft, &draft->taken, unit);
}

/* The related rows that groups go by, as the orders do in "how many customers ordered each month". */
static const Table *
grouped_event(const Draft *draft, const Table *counted)
{
    List tables = { 0 };
    List groups = list_concat(draft->arena, draft->query.dimensions, draft->query.unshown);
    FOR_EACH (const Clause, clause, &draft->sketch->clauses) {
        FOR_EACH (const Item, item, &clause->items) {
            if (!clause->is_negated && clause->test == NULL && item->table != NULL &&
                !path_leads_to_one(draft->context, counted, item->table))
                draft_add(draft, &tables, item->table);
        }
    }
    /* Films are counted by genre where the two are linked. */
    FOR_EACH (const Formula, group, &groups) {
        const Path *path =
            group->entity.table != NULL ? path_find(draft->context, counted, group->entity) : NULL;
        for (guint i = 0; path != NULL && path->rival == NULL && !path->turns && i < path->hops.len; i++) {
            if (hop_fans_out(*(const Hop *)path->hops.pdata[i]))
                draft_add(draft, &tables, hop_end(*(const Hop *)path->hops.pdata[i]));
        }
    }
    const Table *event =
        tables.len > 0 ? finest_table(draft->context, list_append(draft->arena, tables, counted)) : NULL;
    FOR_EACH (const Formula, dimension, &groups) {
        const Table *table = formula_table(draft->context, dimension);
        if (event != NULL && (table == NULL || (!path_leads_to_one(draft->context, counted, table) &&
                                                path_leads_to_one(draft->context, event, table))))
            return event;
    }
    /* Customers have no time of their own, but their orders do. */
    const Table *sales = sales_table(draft->context);
    if (event == NULL && query_grain(&draft->query) != NULL &&
        time_of_table(draft->context, counted) == NULL && sales != NULL && table_holds_buyers(counted) &&
        draft->sketch->novelty == NULL && path_leads_to_one(draft->context, sales, counted))
        return sales;
    const Sketch *sketch = draft->sketch;
    return sketch->change != NULL || sketch->earlier != NULL || sketch->compares || sketch->window != NULL
               ? event
               : NULL;
}

static const Formula *
through_events(const Draft *draft, const Formula *count)
{
    const Table *event = count != NULL && count->op == OP_COUNT &&
                                 (draft->sketch->share == NULL || draft->sketch->change != NULL)
                             ? grouped_event(draft, count->entity.table)
                             : NULL;
    /* The plants that were potted are not the kinds of plant. */
    const Registry *registry = draft->context->registry;
    const Item *count_said = list_at(draft->sketch->measures, 0);
    gboolean is_of_kinds =
        draft->sketch->is_distinct || (count_said != NULL && count_said->all_values) ||
        (draft_find(draft, ITEM_EVENT) == NULL && draft_find(draft, ITEM_CONDITION) == NULL);
    const Column *units = event != NULL && !is_of_kinds &&
                                  table_quantity_called(registry, count->entity.table, "price") != NULL &&
                                  table_has_names(count->entity.table)
                              ? table_quantity_called(registry, event, "quantity|qty")
                              : NULL;
    if (units != NULL)
        return formula_aggregate(draft->arena, OP_SUM, event, formula_column(draft->arena, units));
    /* Copies that were returned twice are two returns. */
    if (event != NULL && table_labels(draft->arena, count->entity.table).len == 0 &&
        !table_is_event(draft->context, count->entity.table) && !table_holds_people(count->entity.table) &&
        query_grain(&draft->query) != NULL && !draft->sketch->is_distinct)
        return draft_count(draft, event);
    return event != NULL ? formula_aggregate(draft->arena, OP_COUNT_DISTINCT, event,
                                             formula_row(draft->arena, count->entity))
                         : count;
}

static void
count_through_events(Draft *draft)
{
    if (draft->query.measures.len == 1)
        draft->query.measures =
            list_append(draft->arena, (List){ 0 }, through_events(draft, draft->query.measures.pdata[0]));
    if (!draft->rank_filters && draft->query.measures.len <= 1)
        draft->rank_key = through_events(draft, draft->rank_key);
}

/* Two customers of one name stay two groups. */
static void
keep_namesakes_apart(Draft *draft)
{
    List facts = draft_measured_tables(draft);
    FOR_EACH (const Clause, clause, &draft->sketch->clauses)
        facts = clause->test != NULL ? list_append(draft->arena, facts, clause->test->table) : facts;
    FOR_EACH (const Item, item, &draft->sketch->shown) {
        const Formula *label = item->formula;
        if (label->op != OP_COLUMN || !(label->column->roles & ROLE_LABEL) || list_has(facts, item->table) ||
            table_identity(item->table)->len == 0)
            continue;
        const Formula *row = formula_row(draft->arena, label->entity);
        if (formulas_find(draft->query.dimensions, row) < 0)
            draft_add_once(draft, &draft->query.unshown, row);
    }
}

/* Only a thing that is ranked or tested has figures of its own: "the average age of singers" has one. */
static gboolean
subject_makes_groups(const Draft *draft)
{
    const Item *subject = draft->sketch->subject;
    gboolean only_owns = subject != NULL && draft->sketch->head != NULL &&
                         draft->sketch->head->owner == subject && draft->sketch->shown.len == 1;
    if (subject == NULL || only_owns || subject->argument == THING_COUNTED ||
        list_has(draft->taken, subject) || !is_told_by_attribute(draft, subject, TRUE))
        return FALSE;
    List facts = draft_measured_tables(draft);
    return !list_has(facts, subject->table) && table_identity(subject->table)->len > 0;
}

/* One row has no count to speak of. */
static gboolean
has_one_row_a_group(const Draft *draft, const Table *table)
{
    List groups = list_concat(draft->arena, draft->query.dimensions, draft->query.unshown);
    FOR_EACH (const Formula, group, &groups) {
        gboolean is_row =
            group->op == OP_ROW || (group->op == OP_COLUMN && group->entity.table->primary_key->len == 1 &&
                                    group->entity.table->primary_key->pdata[0] == group->column);
        if (is_row && group->entity.via.len == 0 && table != NULL &&
            path_leads_to_one(draft->context, group->entity.table, table))
            return TRUE;
    }
    return FALSE;
}

static gboolean
group_outputs(Draft *draft)
{
    Query *query = &draft->query;
    divide_per_thing(draft);
    rank_per_thing(draft);
    List items = output_items(draft);
    FOR_EACH (const Item, item, &items) {
        if (item->kind == ITEM_THING && is_told_by_attribute(draft, item, FALSE))
            draft_add_once(draft, &query->unshown, item->formula);
        else
            add_output(draft, item);
    }
    /* After "which days of the week", "each day" is each of those. */
    const Formula *grain = query_grain(query);
    for (guint i = 0; grain != NULL && grain->unit == UNIT_DAY && i < query->dimensions.len; i++) {
        const Formula *part = query->dimensions.pdata[i];
        if (part->op == OP_PART && part->part == PART_WEEKDAY)
            query->dimensions = list_without(draft->arena, query->dimensions,
                                             formulas_find(query->dimensions, g_steal_pointer(&grain)));
    }
    if (subject_makes_groups(draft) && formulas_find(query->dimensions, draft->sketch->subject->formula) < 0)
        draft_add_once(draft, &query->unshown, draft->sketch->subject->formula);
    if (draft->ranked != NULL && !draft->rank_filters && formulas_find(query->unshown, draft->ranked) < 0)
        draft_add_once(draft, &query->dimensions, draft->ranked);
    count_through_events(draft);
    keep_namesakes_apart(draft);
    draft->base = list_at(draft_measured_tables(draft), 0);
    FOR_EACH (const Clause, clause, &draft->sketch->clauses)
        draft->base = draft->base == NULL && clause->test != NULL ? clause->test->table : draft->base;

    /* "Overall" asks for one figure. */
    for (guint at = 0; draft->sketch->groups.len == 0 && draft->sketch->rank == NULL &&
                       query->dimensions.len > 0 && at < draft->parse->utterance->count;
         at++) {
        if (utterance_has(draft->parse->utterance, at, "overall|altogether") && !draft->sketch->asks_which &&
            !draft->sketch->asks_who && query->filter == NULL)
            return FALSE;
    }
    FOR_EACH (const Formula, measure, &query->measures) {
        /* "The lowest price and its product" asks for one row, and not for the lowest of each. */
        const Item *last = list_at(draft->sketch->shown, draft->sketch->shown.len - 1);
        if (formulas_find(query->dimensions, formula_arg(measure, 0)) >= 0 ||
            (last != NULL && (last->is_owned || draft->sketch->groups.len == 0) &&
             last->start > draft->parse->items[0]->start &&
             (measure->op == OP_MINIMUM || measure->op == OP_MAXIMUM) && draft->sketch->groups.len == 0 &&
             last->kind == ITEM_ATTRIBUTE && draft->sketch->subject == NULL))
            return FALSE;
    }
    /* Nobody groups by a weight or an amount, other than that of a row that they group by. */
    gboolean has_rows = FALSE;
    List groups = list_concat(draft->arena, query->dimensions, query->unshown);
    FOR_EACH (const Formula, group, &groups)
        has_rows |= group->op == OP_ROW || (group->op == OP_COLUMN && column_identifies_rows(group->column));
    FOR_EACH (const Item, item, &items) {
        if (item->kind == ITEM_ATTRIBUTE && item->mention != NULL && !item->mention->is_whole &&
            formula_is_quantity(draft->context, item->formula) && !has_rows)
            return FALSE;
        if ((!has_rows || item->table == draft->base) && formula_is_quantity(draft->context, item->formula) &&
            (item->formula->op != OP_COLUMN ||
             (item->formula->column->type != TYPE_INTEGER &&
              profile_of(draft->context->registry, item->formula->column)->sample.distinct > FEW_VALUES) ||
             (!list_has(draft->sketch->groups, item) && item != draft->sketch->head)))
            return FALSE;
        /* "The names of museums" and their number are two questions. */
        if (list_has(draft->sketch->shown, item) && item->table == draft->base &&
            item->formula->op == OP_COLUMN && (item->formula->column->roles & ROLE_LABEL) &&
            draft->rank_key == NULL && !draft->sketch->is_distinct && query->measures.len == 1 &&
            ((const Formula *)query->measures.pdata[0])->op == OP_COUNT &&
            parse_find(draft->parse, ITEM_AND) == NULL && parse_find(draft->parse, ITEM_EACH) == NULL)
            return FALSE;
        if (formula_is_time(draft->context, item->formula) &&
            (query_grain(query) != NULL || item->is_verb ||
             (item->mention != NULL && !item->mention->is_whole && !draft->sketch->asks_when &&
              item->mention->cost > 2)))
            return FALSE;
        if (formula_is_time(draft->context, item->formula) && list_has(draft->sketch->shown, item) &&
            query->unshown.len == 0 && query->dimensions.len == 1 && draft->rank_key == NULL &&
            draft->sketch->clauses.len == 1)
            return FALSE;
    }
    const Formula *first = query->measures.len == 1   ? query->measures.pdata[0]
                           : query->measures.len == 0 ? draft->rank_key
                                                      : NULL;
    if (first != NULL &&
        (first->op == OP_COUNT || (first->op == OP_SUM && draft->rank_key == NULL &&
                                   draft->sketch->groups.len == 0 && query->dimensions.len == 1)) &&
        has_one_row_a_group(draft, first->entity.table))
        return FALSE;
    FOR_EACH (const Clause, clause, &draft->sketch->clauses) {
        if (clause->test != NULL && test_anchor(draft, clause) == NULL &&
            has_one_row_a_group(draft, clause->test->table))
            return FALSE;
    }
    return draft->base != NULL && !draft->sketch->wants_details;
}

gboolean
draft_outputs(Draft *draft)
{
    gboolean is_grouped = draft_measured_tables(draft).len > 0;
    FOR_EACH (const Clause, clause, &draft->sketch->clauses)
        is_grouped |= clause->test != NULL && test_anchor(draft, clause) == NULL;
    return is_grouped ? group_outputs(draft) : row_outputs(draft);
}
