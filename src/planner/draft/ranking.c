/* Rankings and sorting: what goes by what, and how many are kept. */
#include "base/array.h"
#include "english/names.h"
#include "planner/draft/draft.h"
#include "planner/meanings.h"
#include "semantic/headings.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define UNWANTED_WORDS                                                                                       \
    "noshow|show|churn|cancel|cancelled|canceled|cancellation|refund|refunded|late|delay|return|complaint|"  \
    "failure|failed|error|defect|wait|overdue|debt|damage|claim|dropout|bounce|loss|time|days|hours|minutes"

static const Formula *
count_of(const Draft *draft, const Table *table)
{
    return formula_aggregate(draft->arena, OP_COUNT, table, NULL);
}

/* The first thing or event of which each of the ranked has many. */
static const Item *
counted_item(const Draft *draft, const Item *ranked)
{
    for (guint i = 0; i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        if (item_is(item, ITEM_THING, ITEM_EVENT) && item != ranked && item->argument != THING_MODIFIER &&
            !list_has(draft->sketch->groups, item) &&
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
                                           : count_of(draft, counted->table);
    if (ranked->table == NULL)
        return sales_table(draft->context) != NULL &&
                       time_of_table(draft->context, sales_table(draft->context)) != NULL
                   ? count_of(draft, time_of_table(draft->context, sales_table(draft->context))->entity.table)
                   : NULL;
    gboolean is_row = ranked->kind == ITEM_THING ||
                      (ranked->formula->op == OP_COLUMN && column_identifies_rows(ranked->formula->column) &&
                       item_says(draft->parse, draft->sketch->rank, "popular"));
    return is_row ? popularity_measure(draft->context, ranked->table) : count_of(draft, ranked->table);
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
    const Column *amount = is_thing && (table_column_with_role(ranked->table, ROLE_LABEL) == NULL ||
                                        table_is_event(draft->context, ranked->table))
                               ? table_amount_column(registry, ranked->table)
                               : NULL;
    if (amount != NULL)
        return formula_column(draft->arena, amount);
    const char *remark = NULL;
    const Formula *usual = usual_measure(draft->context, &remark);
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
    return usual;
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
        return by->kind == ITEM_THING ? count_of(draft, by->table) : by->formula;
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
    gboolean is_one_row =
        ranked->table != NULL && path_leads_to_one(draft->context, ranked->table, table) &&
        (ranked->kind == ITEM_THING || ranked->formula->op != OP_COLUMN ||
         column_identifies_rows(ranked->formula->column) || draft->sketch->rank->argument == RANK_EXTREME);
    if (is_one_row)
        return key;
    const Formula *total = measure_of_attribute(draft, key);
    gboolean is_of_one = draft->sketch->rank->argument == RANK_EXTREME &&
                         (total == NULL || table_column_with_role(table, ROLE_LABEL) != NULL);
    return is_of_one ? key : total;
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
                                         ? count_of(draft, item->table)
                                         : NULL;
            if (measure != NULL)
                draft_add_once(draft, &draft->query.measures, measure);
        }
        return TRUE;
    }
    const Formula *key = key_said(draft, ranked);
    if (key == NULL)
        return ranked != NULL && sketch->rank->argument != RANK_TIME &&
               draft_object(draft, "It does not say what to rank by.");
    draft->rank_key = total_if_many(draft, key, ranked);
    draft->ranked = ranked != NULL ? ranked->formula : NULL;
    gboolean is_asked_for = ranked == NULL || ranked == sketch->subject || list_has(sketch->shown, ranked) ||
                            list_has(sketch->groups, ranked);
    gboolean has_measures = draft->query.measures.len > 0;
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

static guint
rank_count(const Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *noun = sketch->ranked;
    if (sketch->rank->count > 0)
        return sketch->rank->count;
    gboolean wants_several = noun != NULL && noun->is_plural &&
                             (sketch->head == NULL || sketch->head->is_plural) &&
                             !item_says(draft->parse, noun, "people") &&
                             (noun->start > sketch->rank->start ||
                              (noun == sketch->head && noun->kind == ITEM_THING && sketch->groups.len == 0 &&
                               formula_is_aggregated(draft->rank_key)));
    return wants_several ? RANK_USUAL_COUNT : 1;
}

static gboolean
ranks_downward(const Draft *draft)
{
    const Item *change = draft->sketch->change;
    gboolean descending =
        draft->sketch->rank->descending ||
        (change != NULL && item_says(draft->parse, draft->sketch->rank, "fastest|quickest"));
    double seconds = 0;
    if (change == NULL && utterance_has(draft->parse->utterance, draft->sketch->rank->start, "slowest") &&
        !formula_time_unit(draft->context, draft->rank_key, &seconds))
        descending = FALSE;
    /* The worst rate of complaints is the highest. */
    if (utterance_has(draft->parse->utterance, draft->sketch->rank->start, "best|worst") &&
        name_has_word(formula_heading(draft->context, draft->rank_key), UNWANTED_WORDS) &&
        !name_has_word(formula_heading(draft->context, draft->rank_key), "on"))
        descending = !descending;
    return descending != (change != NULL && (change->argument == CHANGE_DOWN || change->descending));
}

static void
sort_and_cut(Draft *draft, Query *query)
{
    query_sort_by(draft->arena, query, draft->rank_key, ranks_downward(draft));
    query->limit = rank_count(draft);
    query->offset = draft->sketch->rank->offset;
}

/* Rows with no value form a group, but "no reason" is not the commonest reason. */
static void
skip_unknown_group(const Draft *draft, Query *query)
{
    const Formula *ranked = draft->ranked;
    const Table *facts = formula_table(draft->context, draft->rank_key);
    const Path *path = ranked->entity.table != NULL && facts != NULL
                           ? path_find(draft->context, facts, ranked->entity)
                           : NULL;
    if (path == NULL || (ranked->op != OP_COLUMN && table_identity(ranked->entity.table)->len == 0))
        return;
    gboolean may_lack = ranked->op == OP_COLUMN && ranked->column->nullable &&
                        !array_has(ranked->column->table->primary_key, ranked->column);
    FOR_EACH (const Hop, step, &path->hops)
        may_lack |= !step->forward || ((const Column *)step->key->from_columns->pdata[0])->nullable;
    Formula value = { OP_COLUMN, .entity = ranked->entity,
                      .column = ranked->op == OP_COLUMN ? ranked->column
                                                        : table_identity(ranked->entity.table)->pdata[0] };
    if (may_lack)
        query->filter =
            formula_and(draft->arena, query->filter,
                        formula_not(draft->arena, formula_op(draft->arena, OP_MISSING,
                                                             formula_new(draft->arena, value), NULL)));
}

/* The best are found by a query of their own, and the question is about the rows that lead to them. */
static gboolean
filter_by_rank(Draft *draft)
{
    Query *query = &draft->query;
    Query best = {
        .filter = query->filter, .period = query->period, .time = query->time, .all_rows = query->all_rows
    };
    gboolean is_aggregated = formula_is_aggregated(draft->rank_key);
    best.table = is_aggregated ? NULL : formula_table(draft->context, draft->rank_key);
    if (is_aggregated)
        skip_unknown_group(draft, &best);
    draft_add(draft, &best.dimensions, draft->ranked);
    sort_and_cut(draft, &best);
    /* Which of the two a condition is said of, is clear only where both are about the same rows. */
    const Table *own = formula_table(draft->context, draft->rank_key);
    if ((query->filter != NULL || query->period.kind != PERIOD_NONE) && own != draft->base) {
        const Item *condition = draft_find(draft, ITEM_CONDITION);
        if (query->period.kind != PERIOD_NONE ||
            (condition != NULL && condition->start < draft->sketch->rank->start) || query->table == NULL)
            return FALSE;
        query->filter = NULL;
    }
    const Formula *chosen = formula_op(
        draft->arena, OP_IN, draft->ranked,
        formula_new(draft->arena, (Formula){ OP_QUERY, .query = arena_copy(draft->arena, &best) }));
    if (draft->sketch->share == NULL) {
        query->filter = formula_and(draft->arena, query->filter, chosen);
        return TRUE;
    }
    const Formula *whole = query->measures.pdata[0];
    query->measures = list_append(
        draft->arena, (List){ 0 },
        formula_op(draft->arena, OP_PERCENT_OF, formula_where(draft->arena, whole, chosen), whole));
    return draft->part == NULL;
}

/* "The fewest" includes those that have none, which no group would show. */
static void
include_those_with_none(Draft *draft)
{
    Query *query = &draft->query;
    Arena *arena = draft->arena;
    const Table *table = draft->ranked->entity.table;
    const Formula *time = query->time != NULL ? query->time : formula_new(arena, (Formula){ OP_TIME });
    const Formula *narrowing =
        query->period.kind != PERIOD_NONE ? formula_during(arena, time, query->period) : NULL;
    Query rows = { table, query->dimensions, .all_rows = query->all_rows };
    List conjuncts = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, conjunct, &conjuncts) {
        const Table *about = formula_table(draft->context, conjunct);
        if (about != NULL && path_leads_to_one(draft->context, table, about))
            rows.filter = formula_and(arena, rows.filter, conjunct);
        else
            narrowing = formula_and(arena, narrowing, conjunct);
    }
    List measure = list_append(arena, (List){ 0 }, formula_where(arena, draft->rank_key, narrowing));
    draft->rank_key = formula_new(arena, (Formula){ OP_ROLLUP, measure, { table } });
    *query = rows;
}

static gboolean
wants_those_with_none(const Draft *draft)
{
    const Query *query = &draft->query;
    return !ranks_downward(draft) && draft->ranked != NULL && draft->ranked->op == OP_ROW &&
           draft->ranked->entity.via.len == 0 && draft->sketch->groups.len == 0 &&
           draft->sketch->change == NULL &&
           (query->filter == NULL || !formula_is_aggregated(query->filter)) &&
           draft->base != draft->ranked->entity.table &&
           table_column_with_role(draft->ranked->entity.table, ROLE_LABEL) != NULL &&
           table_identity(draft->ranked->entity.table)->len > 0 &&
           measure_is_zero_for_no_rows(draft->context, draft->rank_key) &&
           (query->measures.len == 0 ||
            (query->measures.len == 1 && formula_equal(query->measures.pdata[0], draft->rank_key)));
}

gboolean
draft_ranking(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    if (sketch->limit != NULL)
        query->limit = number_as_int(&sketch->limit->number);
    if (draft->rank_key == NULL || sketch->limit != NULL)
        return draft->rank_key == NULL;
    if (draft->rank_filters)
        return filter_by_rank(draft);
    if (query->table == NULL && wants_those_with_none(draft))
        include_those_with_none(draft);
    draft_add_once(draft, query->table != NULL ? &query->dimensions : &query->measures, draft->rank_key);
    FOR_EACH (const Item, group, &sketch->groups) {
        if (draft->ranked != NULL && !formula_equal(group->formula, draft->ranked) &&
            !list_has(draft->taken, group))
            draft_add(draft, &query->per, group->formula);
    }
    sort_and_cut(draft, query);
    if (query->table == NULL && draft->ranked != NULL)
        skip_unknown_group(draft, query);
    return query->dimensions.len > 0 && (draft->ranked != NULL || query->dimensions.len == 1);
}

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
        return count_of(draft, item->table);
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
            !item_says(draft->parse, parse_find(draft->parse, ITEM_SORT), "order|ordered"));
}
