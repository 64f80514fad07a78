/* Finds what a ranking goes by. */
#include "base/array.h"
#include "planner/business.h"
#include "planner/draft/draft.h"
#include "planner/event_times.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

/* The first thing or event of which each of the ranked has many. */
static const Item *
counted_item(const Draft *draft, const Item *ranked)
{
    for (guint i = 0; i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        gboolean is_event = item->kind == ITEM_CONDITION && item->is_verb && item->time != NULL &&
                            draft->sketch->rank->argument != RANK_TIME;
        if ((is_event || item_is(item, ITEM_THING, ITEM_EVENT)) && item != ranked &&
            item->argument != THING_MODIFIER && !list_has(draft->sketch->groups, item) &&
            (ranked->table == NULL || (ranked->kind == ITEM_ATTRIBUTE && item->table == ranked->table) ||
             !path_leads_to_one(draft->context, ranked->table, item->table)))
            return item;
    }
    return NULL;
}

static const Formula *
frequency_of(Draft *draft, const Item *ranked)
{
    const Item *counted = counted_item(draft, ranked);
    if (counted != NULL)
        return counted->kind == ITEM_EVENT ? event_measure(draft->parse, counted)
                                           : draft_count(draft, counted->table);
    const Formula *busy = item_says(draft->parse, draft->sketch->rank, "busiest|quietest")
                              ? busy_measure(draft->context)
                              : NULL;
    if (busy != NULL)
        return measure_said(
            draft, &(Item){ ITEM_MEASURE, .formula = busy,
                            .time = busy->term != NULL ? time_of_term(draft->context, busy->term) : NULL });
    if (ranked->table == NULL)
        return sales_table(draft->context) != NULL &&
                       time_of_table(draft->context, sales_table(draft->context)) != NULL
                   ? draft_count(draft,
                                 time_of_table(draft->context, sales_table(draft->context))->entity.table)
                   : NULL;
    gboolean is_row = ranked->kind == ITEM_THING ||
                      (ranked->formula->op == OP_COLUMN && column_identifies_rows(ranked->formula->column) &&
                       item_says(draft->parse, draft->sketch->rank, "popular"));
    /* The busiest district is not the one with the most stations. */
    if (!is_row && item_says(draft->parse, draft->sketch->rank, "busiest|quietest") &&
        !table_is_event(draft->context, ranked->table))
        return NULL;
    return is_row ? popularity_measure(draft->context, ranked->table) : draft_count(draft, ranked->table);
}

/* "Top customers", "the biggest order", "the largest country". */
static const Formula *
size_of(Draft *draft, const Item *ranked)
{
    const Registry *registry = draft->context->registry;
    gboolean is_thing = ranked->kind == ITEM_THING;
    if (!item_says(draft->parse, draft->sketch->rank,
                   "top|best|leading|1|one|performing|valuable|strongest|bottom|worst|weakest|largest|"
                   "biggest|smallest|highest|lowest"))
        return NULL;
    /* The worst route for delays is not the one whose delays earned least. */
    const Item *fault = draft_find(draft, ITEM_CONDITION);
    if (item_says(draft->parse, draft->sketch->rank, "worst") && fault != NULL &&
        table_is_event(draft->context, fault->table) &&
        utterance_has(draft->parse->utterance, fault->start - 1, "for"))
        return NULL;
    const Column *amount = is_thing && (table_column_with_role(ranked->table, ROLE_LABEL) == NULL ||
                                        table_is_event(draft->context, ranked->table))
                               ? table_amount_column(registry, ranked->table)
                               : NULL;
    if (amount != NULL)
        return formula_column(draft->arena, amount);
    const char *remark = NULL;
    const Formula *usual = usual_measure(draft->context, ranked->table, &remark);
    parse_remark(draft->parse, remark);
    /* "Top cancellation reasons" have nothing to do with revenue. */
    const Path *path =
        usual != NULL && ranked->table != NULL
            ? path_find(draft->context, formula_table(draft->context, usual), (Entity){ ranked->table })
            : NULL;
    gboolean is_cause = !is_thing && ranked->formula->op == OP_COLUMN &&
                        column_is_called(ranked->formula->column, "reason|cause|error|topic|issue");
    if (!is_thing && ranked->table != NULL && draft->sketch->rank->argument == RANK_TOP &&
        (is_cause || (path != NULL && path->fans_out))) {
        draft->parse->remarks.len -= remark != NULL;
        return frequency_of(draft, ranked);
    }
    /* The top vendors among expenses are those that were paid most. */
    if (usual == NULL && !is_thing && ranked->table != NULL && table_means_money(registry, ranked->table))
        return money_of_rows(draft, ranked->table);
    return usual;
}

/* "By orders" goes by their number, and "by payments" by their sum. */
static const Formula *
measure_of_rows(const Draft *draft, const Item *rows)
{
    gboolean is_money =
        table_means_money(draft->context->registry, rows->table) || thing_is_money(draft->parse, rows);
    const Formula *sum = is_money ? money_of_rows(draft, rows->table) : NULL;
    return sum != NULL ? sum : draft_count(draft, rows->table);
}

static const Formula *
key_said(Draft *draft, const Item *ranked)
{
    const Sketch *sketch = draft->sketch;
    const Item *rank = sketch->rank;
    const Item *by = sketch->rank_by != NULL                                    ? sketch->rank_by
                     : rank->owner != NULL && rank->owner->kind == ITEM_MEASURE ? rank->owner
                                                                                : NULL;
    if (by != NULL && by->kind == ITEM_MEASURE)
        return by->formula == NULL && ranked != NULL ? frequency_of(draft, ranked) : measure_said(draft, by);
    if (by != NULL)
        return by->kind == ITEM_THING ? measure_of_rows(draft, by) : by->formula;
    if (rank->formula != NULL)
        return rank->formula->op == OP_COUNT
                   ? measure_said(draft, &(Item){ ITEM_MEASURE, .formula = rank->formula })
                   : rank->formula;
    const Item *event = rank->argument == RANK_TIME && ranked != NULL && ranked->start < rank->start
                            ? counted_item(draft, ranked)
                            : NULL;
    const Formula *time = event != NULL ? time_of_table(draft->context, event->table) : NULL;
    if (event != NULL)
        return time != NULL ? formula_aggregate(draft->arena, rank->descending ? OP_MAXIMUM : OP_MINIMUM,
                                                event->table, time)
                            : NULL;
    if (rank->argument == RANK_TIME)
        return ranked != NULL && ranked->table != NULL ? time_of_table(draft->context, ranked->table) : NULL;
    gboolean is_own_measure =
        draft->query.measures.len > 0 &&
        (ranked == NULL || list_has(sketch->shown, ranked) || list_has(sketch->groups, ranked) ||
         sketch->measures.len == 0 ||
         (rank->argument != RANK_COMMON && ((const Formula *)draft->query.measures.pdata[0])->op == OP_TERM));
    if (is_own_measure && rank->argument == RANK_COMMON && ranked != NULL &&
        ((const Formula *)draft->query.measures.pdata[0])->op == OP_SUM)
        return NULL;
    if (is_own_measure || ranked == NULL)
        return list_at(draft->query.measures, 0);
    if (ranked->kind == ITEM_ATTRIBUTE && rank->argument != RANK_COMMON &&
        formula_is_quantity(draft->context, ranked->formula))
        return ranked->formula;
    if (rank->argument == RANK_COMMON || rank->argument == RANK_MOST)
        return rank->argument == RANK_COMMON || counted_item(draft, ranked) != NULL
                   ? frequency_of(draft, ranked)
                   : NULL;
    return size_of(draft, ranked);
}

/* "The shipper with the most freight" adds up what each has many of. */
static const Formula *
total_if_many(Draft *draft, const Formula *key, const Item *ranked)
{
    const Table *table = formula_table(draft->context, key);
    if (formula_is_aggregated(key) || table == NULL || ranked == NULL || key == ranked->formula ||
        formula_is_time(draft->context, key))
        return key;
    gboolean is_one_row = ranked->table != NULL && path_leads_to_one(draft->context, ranked->table, table) &&
                          (ranked->kind == ITEM_THING || ranked->formula->op != OP_COLUMN ||
                           column_identifies_rows(ranked->formula->column) ||
                           (draft->sketch->rank->argument == RANK_EXTREME &&
                            !(draft->sketch->rank_by != NULL && table_is_event(draft->context, table))));
    if (is_one_row)
        return key;
    /* The dearest policy is not the one with the dearest add-on. */
    if (ranked->kind == ITEM_THING && draft->sketch->rank->owner == NULL && draft->sketch->rank_by == NULL &&
        ranked->start > draft->sketch->rank->start)
        return NULL;
    const Formula *total = measure_of_attribute(draft, key);
    gboolean is_of_one = draft->sketch->rank->argument == RANK_EXTREME &&
                         (total == NULL || table_column_with_role(table, ROLE_LABEL) != NULL);
    double seconds = 0;
    /* The slowest clients are several clients, and not the clients of the slowest invoices. */
    if (is_of_one && ranked->kind == ITEM_THING && ranked->is_plural && table_is_event(draft->context, table))
        return formula_time_unit(draft->context, key, &seconds)
                   ? formula_aggregate(draft->arena, OP_AVERAGE, table, key)
                   : NULL;
    return is_of_one || utterance_has(draft->parse->utterance, draft->sketch->rank->start - 1, "single")
               ? key
               : total;
}

gboolean
draft_rank_key(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *ranked = sketch->ranked;
    if (sketch->rank == NULL) {
        /* "Customers by revenue" shows the revenue. */
        FOR_EACH (const SortWish, wish, &sketch->sorts) {
            const Item *item = wish->item;
            const Formula *measure = item == NULL                 ? NULL
                                     : item->kind == ITEM_MEASURE ? measure_said(draft, item)
                                     : item->kind == ITEM_THING && item->is_plural
                                         ? measure_of_rows(draft, item)
                                         : NULL;
            if (measure != NULL)
                draft_add_once(draft, &draft->query.measures, measure);
        }
        return TRUE;
    }
    if (sketch->rank->argument == RANK_NEXT)
        return FALSE;
    const Formula *key = key_said(draft, ranked);
    if (item_says(draft->parse, sketch->rank, "cheapest") && key != NULL && key->op == OP_TERM)
        return FALSE;
    if (key == NULL)
        return ranked != NULL && sketch->rank->argument != RANK_TIME &&
               draft_refuse(draft, "It does not say what to rank by.");
    draft->rank_key = total_if_many(draft, key, ranked);
    draft->ranked = ranked != NULL ? ranked->formula : NULL;
    gboolean is_asked_for = ranked == NULL || ranked == sketch->subject || list_has(sketch->shown, ranked) ||
                            list_has(sketch->groups, ranked);
    gboolean has_measures = draft->query.measures.len > 0;
    /* "The top ten make up what share" asks about them together. */
    if (has_measures && sketch->share != NULL && ranked != NULL && ranked->is_plural &&
        sketch->rank->start < ranked->start && ranked->start < sketch->share->start &&
        (parse_find(draft->parse, ITEM_VERB) != NULL ||
         utterance_has(draft->parse->utterance, sketch->share->start - 1, "combined|joint")) &&
        sketch->groups.len == 0) {
        is_asked_for = FALSE;
        draft_add(draft, &draft->taken, ranked);
    }
    if (draft->rank_key == NULL)
        return FALSE;
    if (has_measures && !formula_is_aggregated(draft->rank_key))
        draft->rank_filters = TRUE;
    else if (has_measures)
        draft->rank_filters =
            !is_asked_for && (sketch->share != NULL || sketch->groups.len > 0 ||
                              ((const Formula *)draft->query.measures.pdata[0])->op != OP_TERM);
    else
        draft->rank_filters =
            !is_asked_for && ranked->table != (sketch->head != NULL ? sketch->head->table : NULL);
    /* "The name of the largest country" is still about the country. */
    if (!is_asked_for && !has_measures &&
        (sketch->subject != NULL || sketch->rank->argument == RANK_COMMON) && ranked->kind == ITEM_ATTRIBUTE)
        draft->rank_filters = TRUE;
    return ranked != NULL || !draft->rank_filters;
}
