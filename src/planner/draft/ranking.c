/* Sorts by the ranking, and keeps the first rows. */
#include "base/array.h"
#include "english/names.h"
#include "planner/draft/draft.h"
#include "planner/traits.h"
#include "semantic/headings.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define UNWANTED_WORDS                                                                                       \
    "downtime|outage|noshow|show|churn|cancel|cancelled|canceled|cancellation|refund|refunded|late|delay|"   \
    "return|complaint|"                                                                                      \
    "failure|failed|error|defect|wait|overdue|debt|damage|claim|dropout|bounce|loss|time|days|hours|minutes"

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
        name_has_word(formula_in_words(draft->context, draft->rank_key), UNWANTED_WORDS) &&
        !name_has_word(formula_heading(draft->context, draft->rank_key), "on|first"))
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
skip_unknown_group(const Draft *draft, Query *query, const Formula *ranked)
{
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
    /* "Their first order" is one for each, and not the first of all. */
    if (draft->sketch->rank->is_owned)
        return FALSE;
    gboolean is_aggregated = formula_is_aggregated(draft->rank_key);
    best.table = is_aggregated ? NULL : formula_table(draft->context, draft->rank_key);
    if (is_aggregated)
        skip_unknown_group(draft, &best, draft->ranked);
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
    const Formula *time = query->time != NULL ? query->time : time_of_table(draft->context, draft->base);
    time = time != NULL ? time : formula_new(arena, (Formula){ OP_TIME });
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
           draft->base != draft->ranked->entity.table && /* Staff who sell nothing may have other work. */
           (!table_holds_people(draft->ranked->entity.table) ||
            table_holds_buyers(draft->ranked->entity.table) || draft->rank_key->op == OP_COUNT) &&
           table_column_with_role(draft->ranked->entity.table, ROLE_LABEL) != NULL &&
           (table_has_names(draft->ranked->entity.table) ||
            time_of_table(draft->context, draft->base) == NULL ||
            time_of_table(draft->context, draft->base)->entity.table != draft->ranked->entity.table) &&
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
        /* In "by year and region, top 3 for each year", all other groups are ranked. */
        gboolean holds_limit = draft->ranked != NULL
                                   ? !formula_equal(group->formula, draft->ranked)
                                   : query->dimensions.len > 1 && group->start > sketch->rank->start;
        if (holds_limit && !list_has(draft->taken, group))
            draft_add_once(draft, &query->per, group->formula);
    }
    gboolean ranks_groups =
        draft->ranked == NULL && sketch->rank_by != NULL && query->per.len < query->dimensions.len;
    sort_and_cut(draft, query);
    if (query->table == NULL && draft->ranked != NULL)
        skip_unknown_group(draft, query, draft->ranked);
    FOR_EACH (const Formula, group, &query->per) {
        if (query->table == NULL && (group->op == OP_COLUMN || group->entity.via.len > 0))
            skip_unknown_group(draft, query, group);
    }
    return query->dimensions.len > 0 && (draft->ranked != NULL || query->dimensions.len == 1 || ranks_groups);
}
