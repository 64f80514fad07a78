/* Finds the measures that a question only implies, as "orders by month" does. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/draft/draft.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

static gboolean
has_series(const Sketch *sketch)
{
    FOR_EACH (const Item, group, &sketch->groups) {
        if (group->is_series || (group->kind == ITEM_ATTRIBUTE &&
                                 (group->formula->op == OP_GRAIN || group->formula->op == OP_PART)))
            return TRUE;
    }
    return FALSE;
}

/* "List products by price" sorts them. */
static gboolean
breaks_down(const Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *group = list_at(sketch->groups, 0);
    if (group == NULL || has_series(sketch))
        return group != NULL;
    FOR_EACH (const Item, shown, &sketch->shown) {
        if (shown->kind == ITEM_ATTRIBUTE && !formula_is_quantity(draft->context, shown->formula))
            return FALSE;
    }
    gboolean is_sorted =
        group->kind == ITEM_ATTRIBUTE &&
        (formula_is_time(draft->context, group->formula) ||
         (group->formula->op == OP_COLUMN && (column_identifies_rows(group->formula->column) &&
                                              sketch->head != NULL && group->table == sketch->head->table)) ||
         (group->formula->op == OP_COLUMN && column_is_called(group->formula->column, MONEY_WORDS) &&
          formula_is_quantity(draft->context, group->formula)));
    gboolean is_fragment = !sketch->asks_for_list && !sketch->asks_which && !sketch->asks_who &&
                           parse_find(draft->parse, ITEM_ASK) == NULL;
    is_sorted &= !utterance_has(draft->parse->utterance, group->start - 1, "per");
    /* Many rows share a year, so "orders by year" groups them. */
    is_sorted &= !(is_fragment && group->formula->op == OP_COLUMN &&
                   profile_of(draft->context->registry, group->formula->column)->dates == DATES_YEAR);
    return !is_sorted && !item_says(draft->parse, parse_item(draft->parse, 0), "list") &&
           (sketch->is_breakdown || is_fragment ||
            (sketch->head != NULL && sketch->head->kind == ITEM_ATTRIBUTE && sketch->subject == NULL &&
             formula_adds_up(sketch->head->formula)));
}

static gboolean
asks_for_figures(const Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    return sketch->share != NULL || sketch->change != NULL || sketch->earlier != NULL ||
           sketch->window != NULL || sketch->compares || sketch->divisor != NULL;
}

/* "Footfall" has no plural, and no article. */
static gboolean
is_mass_noun(const Draft *draft, const Item *thing)
{
    return table_is_event(draft->context, thing->table) && draft->sketch->rank == NULL &&
           (thing->start == 0 || parse_item(draft->parse, 0)->is_series) &&
           parse_item(draft->parse, 1)->kind != ITEM_CONDITION;
}

/* "Sales in the North" are a figure, but "rejected expenses" and "sales over $800" are rows. */
static gboolean
is_money_of_some(const Draft *draft, const Item *thing)
{
    const Sketch *sketch = draft->sketch;
    const Item *ask = parse_find(draft->parse, ITEM_ASK);
    if (!(name_ends_in(utterance_word(draft->parse->utterance, thing->end - 1), "sale") ||
          table_means_money(draft->context->registry, thing->table)) ||
        table_amount_column(draft->context->registry, thing->table) == NULL || sketch->shown.len > 1 ||
        sketch->clauses.len > 1 || sketch->wants_details ||
        (ask != NULL && utterance_has(draft->parse->utterance, thing->start - 1, "the|all")))
        return FALSE;
    FOR_EACH (const Item, item, &sketch_main_clause(sketch)->items) {
        if (item->kind != ITEM_PERIOD &&
            (!item_is_value(item) || item->is_verb || column_is_called(item_column(item), "status")))
            return FALSE;
    }
    return sketch_main_clause(sketch)->items.len > 0;
}

/* Whether a noun that stands like one that is asked for means its count or its sum. */
static gboolean
stands_for_measure(Draft *draft, const Item *item)
{
    const Sketch *sketch = draft->sketch;
    if (item == sketch->ranked ||
        (item->kind == ITEM_THING && !item->is_plural && sketch->share == NULL &&
         (!is_mass_noun(draft, item) || sketch->measures.len > 0)) ||
        ((sketch->asks_which || sketch->asks_who ||
          (sketch->change != NULL &&
           utterance_has(draft->parse->utterance, item->end, "that|who|which|whose|with|where"))) &&
         item == sketch->head))
        return FALSE;
    if (sketch->subject != NULL && sketch->subject->table == item->table && sketch->groups.len == 0 &&
        item->kind == ITEM_ATTRIBUTE &&
        utterance_has(draft->parse->utterance, sketch->subject->start - 1, "each|every"))
        return FALSE;
    /* An attribute of the very thing that is grouped by is only shown. */
    FOR_EACH (const Item, thing, &sketch->things) {
        gboolean is_output = list_has(sketch->groups, thing) || thing == sketch->ranked ||
                             (list_has(sketch->shown, thing) && thing != item);
        if (is_output && item->kind == ITEM_ATTRIBUTE && item->table != NULL &&
            path_leads_to_one(draft->context, thing->table, item->table))
            return FALSE;
    }
    if (breaks_down(draft) && sketch->rank == NULL)
        return TRUE;
    if (item->kind == ITEM_ATTRIBUTE && sketch->rank != NULL &&
        formula_is_aggregated(sketch->rank->formula != NULL ? sketch->rank->formula : item->formula) &&
        item != sketch->head && item->table == sketch->rank->table)
        return TRUE;
    if (sketch->measures.len > 0)
        return item->kind == ITEM_ATTRIBUTE
                   ? sketch->groups.len > 0 || item != sketch->head || draft_find(draft, ITEM_PERIOD) != NULL
                   : sketch->groups.len > 0 ||
                         (table_is_event(draft->context, item->table) &&
                          item->start > ((const Item *)sketch->measures.pdata[0])->start);
    if (asks_for_figures(draft) || (sketch->is_distinct && item->kind == ITEM_THING &&
                                    parse_item(draft->parse, 0)->kind == ITEM_DISTINCT))
        return TRUE;
    /* "Orders last month" and "freight in 2024", with no verb, ask how many and how much. */
    gboolean is_bare = !sketch->asks_for_list && !sketch->asks_who && sketch->rank == NULL &&
                       sketch->limit == NULL && sketch->sorts.len == 0;
    if (item->kind == ITEM_ATTRIBUTE)
        return is_bare && sketch->shown.len == 1 &&
               (!item->is_plural || parse_find(draft->parse, ITEM_ASK) == NULL ||
                !utterance_has(draft->parse->utterance, item->start - 1 - (item->owner != NULL),
                               "the|all")) &&
               (sketch->groups.len > 0 || utterance_has(draft->parse->utterance, item->start - 1, "we") ||
                (table_is_event(draft->context, item->table) &&
                 measure_of_attribute(draft, item->formula) != NULL &&
                 (sketch->things.len == (item->owner != NULL && !item->is_plural) ||
                  draft_find(draft, ITEM_PERIOD) != NULL)));
    if (is_bare && is_money_of_some(draft, item))
        return TRUE;
    /* "Orders over $400 last year" are few enough to be looked at. */
    const Item *test = draft_find(draft, ITEM_CONDITION);
    is_bare &= test == NULL || test->formula->op < OP_LESS || test->formula->op > OP_AT_LEAST;
    return is_bare && (sketch->shown.len == 1 || sketch->head->kind == ITEM_THING) &&
           sketch->things.len == sketch->shown.len && parse_find(draft->parse, ITEM_ASK) == NULL &&
           parse_find(draft->parse, ITEM_THAT) == NULL && parse_find(draft->parse, ITEM_WHO) == NULL &&
           parse_find(draft->parse, ITEM_WITH) == NULL && draft_find(draft, ITEM_PERIOD) != NULL &&
           (table_is_event(draft->context, item->table) || item->is_implied || sketch->novelty != NULL ||
            units_of(draft, item->table) != NULL);
}

/* A term says which rows count, unless the question tests one of its columns itself. */
const Formula *
money_of_rows(const Draft *draft, const Table *table)
{
    const Formula *term = money_term(draft->context, table);
    for (guint i = 0; term != NULL && i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        const Formula *column = item->formula != NULL ? formula_find(item->formula, OP_COLUMN) : NULL;
        if ((item->kind == ITEM_CONDITION && column == NULL) ||
            (column != NULL && array_has(term->term->columns, column->column)))
            term = NULL;
    }
    return term != NULL ? term : money_measure(draft->context, table);
}

/* Expenses grow and are shared out as money, but a percentage of them "that were rejected" is of their
 * number. */
static gboolean
is_about_money(const Draft *draft, const Table *table)
{
    const Sketch *sketch = draft->sketch;
    gboolean is_of_number = sketch->share != NULL && sketch->change == NULL && sketch->groups.len == 0;
    return !is_of_number && table_means_money(draft->context->registry, table);
}

/* "Salary by department" may want the total or the average, so it gets both. Prices and ages have no total.
 */
static gboolean
add_total_and_average(Draft *draft, const Item *item)
{
    const Sketch *sketch = draft->sketch;
    const Item *group = list_at(sketch->groups, 0);
    if (item->kind != ITEM_ATTRIBUTE || item->formula->op != OP_COLUMN || formula_adds_up(item->formula) ||
        !sketch->is_breakdown || sketch->shown.len > 1 || sketch->rank != NULL || sketch->sorts.len > 0 ||
        asks_for_figures(draft) || group == NULL || group->formula->op != OP_COLUMN ||
        group->table != item->table || formula_is_quantity(draft->context, group->formula) ||
        column_identifies_rows(group->formula->column))
        return FALSE;
    const Column *column = item->formula->column;
    gboolean is_percent = column->format != NULL && g_str_has_prefix(column->format, "percent");
    if (!is_percent &&
        !column_is_called(column, "price|unit|rate|age|average|avg|percent|pct|per|max|min|limit"))
        draft_add(draft, &draft->query.measures,
                  formula_aggregate(draft->arena, OP_SUM, item->table, item->formula));
    draft_add(draft, &draft->query.measures,
              formula_aggregate(draft->arena, OP_AVERAGE, item->table, item->formula));
    draft_add(draft, &draft->taken, item);
    return TRUE;
}

static gboolean
add_implied_measures(Draft *draft)
{
    FOR_EACH (const Item, item, &draft->sketch->shown) {
        gboolean is_thing = item->kind == ITEM_THING;
        if ((!is_thing && !formula_is_quantity(draft->context, item->formula)) ||
            !stands_for_measure(draft, item))
            continue;
        const Formula *measure = is_thing
                                     ? count_or_units(draft, item->table, NULL, draft->sketch->is_distinct)
                                     : measure_of_attribute(draft, item->formula);
        if (measure == NULL && (draft->sketch->measures.len > 0 || add_total_and_average(draft, item)))
            continue;
        if (measure == NULL || (is_thing && item->formula->entity.via.len > 0))
            return FALSE;
        draft_add_once(draft, &draft->query.measures,
                       draft->sketch->measures.len + draft->sketch->shown.len > 1
                           ? with_own_conditions(draft, item, measure)
                           : measure);
        draft_add(draft, &draft->taken, item);
        /* "Payments by month" may ask how many or how much, so it gets both. */
        const Column *amount =
            is_thing && (thing_is_money(draft->parse, item) || is_about_money(draft, item->table))
                ? table_amount_column(draft->context->registry, item->table)
                : NULL;
        amount = amount != NULL && money_of_rows(draft, item->table) != NULL ? amount : NULL;
        gboolean is_money =
            amount != NULL && (is_about_money(draft, item->table) ||
                               (draft->sketch->divisor != NULL && draft->sketch->divisor->formula != NULL &&
                                draft->sketch->divisor->formula->op != OP_COUNT));
        draft->query.measures.len -= is_money;
        if (amount != NULL && (is_money || (draft->sketch->share == NULL && draft->sketch->divisor == NULL)))
            draft_add(draft, &draft->query.measures, money_of_rows(draft, item->table));
    }
    return TRUE;
}

/* "Which category grew", "cancellation rate", "weekly rented". */
static const Formula *
unnamed_measure(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *event = draft_find(draft, ITEM_EVENT);
    const Item *condition = draft_find(draft, ITEM_CONDITION);
    const char *remark = NULL;
    if (sketch->share != NULL && sketch->change == NULL) {
        const Item *whole = sketch->subject != NULL ? sketch->subject : draft_find(draft, ITEM_THING);
        return draft_count(draft, whole != NULL ? whole->table
                                  : condition != NULL && sketch->share->argument == SHARE_RATE
                                      ? condition->table
                                      : NULL);
    }
    /* "The surcharge that we billed" may be its amount or its number. */
    if (event != NULL && condition != NULL && condition->table != NULL &&
        table_amount_column(draft->context->registry, condition->table) != NULL &&
        event->argument == EVENT_PLAIN)
        return NULL;
    if (event != NULL)
        return event_measure(draft->parse, event);
    if (sketch->change == NULL || draft_find(draft, ITEM_THING) != NULL)
        return draft_count(draft, counted_table(draft));
    const Formula *usual =
        usual_measure(draft->context, sketch->head != NULL ? sketch->head->table : NULL, &remark);
    parse_remark(draft->parse, usual != NULL && remark != NULL ? "Growth was taken to go by revenue." : NULL);
    return usual;
}

/* "Pay per delivery" is its average. */
static void
average_per_event(Draft *draft)
{
    const Item *head = draft->sketch->head;
    const Item *unit = list_at(draft->sketch->groups, 0);
    if (head == NULL || unit == NULL || draft->query.measures.len > 0 || draft->sketch->rank != NULL ||
        head->kind != ITEM_ATTRIBUTE || unit->kind != ITEM_THING || unit->table != head->table ||
        !table_is_event(draft->context, unit->table) || !formula_is_quantity(draft->context, head->formula) ||
        !utterance_has(draft->parse->utterance, unit->start - 1, "per"))
        return;
    draft_add(draft, &draft->query.measures,
              formula_aggregate(draft->arena, OP_AVERAGE, head->table, head->formula));
    draft_add(draft, &draft->taken, head);
    draft_add(draft, &draft->taken, unit);
}

/* "How long does it take" asks for one figure. */
static void
average_duration(Draft *draft)
{
    const Item *head = draft->sketch->head;
    double seconds = 0;
    if (head == NULL || draft->query.measures.len > 0 || draft->sketch->rank != NULL ||
        !utterance_has(draft->parse->utterance, 0, "how") || !table_is_event(draft->context, head->table) ||
        !formula_time_unit(draft->context, head->formula, &seconds))
        return;
    draft_add(draft, &draft->query.measures,
              formula_aggregate(draft->arena, OP_AVERAGE, head->table, head->formula));
    draft_add(draft, &draft->taken, head);
}

gboolean
draft_implied_measures(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    if (!add_implied_measures(draft))
        return FALSE;
    average_per_event(draft);
    average_duration(draft);
    gboolean ranks_by_measure =
        sketch->rank != NULL && (sketch->rank->formula != NULL || sketch->rank_by != NULL);
    if (draft->query.measures.len > 0 || ranks_by_measure ||
        !(asks_for_figures(draft) ||
          (sketch->shown.len == 0 && sketch->groups.len > 0 && sketch->rank == NULL)))
        return TRUE;
    const Formula *measure = unnamed_measure(draft);
    if (measure != NULL && measure->op == OP_COUNT && is_about_money(draft, measure->entity.table))
        measure = money_of_rows(draft, measure->entity.table);
    draft_add(draft, &draft->query.measures, measure);
    return measure != NULL;
}
