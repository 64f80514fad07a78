#include "planner/draft/draft.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/definitions.h"
#include "planner/traits.h"
#include "semantic/measure.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

gboolean
draft_refuse(Draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (draft->parse->objection == NULL)
        draft->parse->objection = arena_take(draft->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return FALSE;
}

void
draft_refuse_tables(Draft *draft, const Table *one, const Table *other)
{
    draft_refuse(draft, "It is about %s and %s, and no keys lead from one to the other.", one->display,
                 other->display);
}

void
draft_add(const Draft *draft, List *list, gconstpointer item)
{
    *list = list_append(draft->arena, *list, item);
}

void
draft_add_once(const Draft *draft, List *formulas, const Formula *formula)
{
    if (formulas_find(*formulas, formula) < 0)
        draft_add(draft, formulas, formula);
}

const Item *
draft_find(const Draft *draft, ItemKind kind)
{
    FOR_EACH (const Clause, clause, &draft->sketch->clauses) {
        FOR_EACH (const Item, item, &clause->items) {
            if (item->kind == kind && !clause->is_negated && clause->test == NULL)
                return item;
        }
    }
    return NULL;
}

List
draft_measured_tables(const Draft *draft)
{
    List measures = draft->query.measures;
    if (draft->rank_key != NULL && !draft->rank_filters)
        draft_add(draft, &measures, draft->rank_key);
    List facts = { 0 };
    FOR_EACH (const Formula, measure, &measures) {
        List tables = measure_tables(draft->context, measure);
        FOR_EACH (const Table, table, &tables) {
            if (!list_has(facts, table))
                draft_add(draft, &facts, table);
        }
    }
    return facts;
}

/* It has a row for each thing on each day. */
static gboolean
holds_snapshots(const Draft *draft, const Table *table)
{
    return table != NULL && table_time_column(draft->context->registry, table) != NULL &&
           (name_has_word(table->name, "daily|weekly|monthly|snapshot|history") ||
            table->primary_key->len != 1);
}

/* Stock and balances do not add up over time, and most tables keep them only as they are now. */
static gboolean
check_levels(Draft *draft)
{
    const Query *query = &draft->query;
    const Formula *grain = query_grain(query);
    DayRange days = period_days(&query->period, &draft->context->clock);
    gboolean goes_by_time = query->time == NULL && (query->period.kind != PERIOD_NONE ||
                                                    (grain != NULL && formula_arg(grain, 0)->op == OP_TIME));
    gboolean is_one_day =
        (grain != NULL && grain->unit == UNIT_DAY) || (days.from != 0 && days.until == days.from + 1);
    List measures = draft->rank_key != NULL && formula_is_aggregated(draft->rank_key)
                        ? list_append(draft->arena, query->measures, draft->rank_key)
                        : query->measures;
    FOR_EACH (const Formula, measure, &measures) {
        if (!measure_is_level(draft->context, measure))
            continue;
        const char *name = formula_in_words(draft->context, measure);
        gboolean has_past =
            measure->op != OP_TERM && holds_snapshots(draft, formula_table(draft->context, measure));
        if (has_past && !is_one_day)
            return draft_refuse(draft, "The %s would mix the dates of its rows, so it needs a day.", name);
        if (!has_past && grain == NULL && is_one_day && days.from == draft->context->clock.today &&
            measures.len == 1)
            draft->query.period = (Period){ 0 };
        else if (!has_past && goes_by_time)
            return draft_refuse(draft, "The data has %s only as it is now, and not for other times.", name);
    }
    return TRUE;
}

/* "Which rep …" wants one, so a figure for each shows that a word which picks it was lost. */
static gboolean
picks_what_is_asked(const Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Query *query = &draft->query;
    gboolean asks_for_one = (sketch->asks_which || sketch->asks_who) && sketch->head != NULL &&
                            !sketch->head->is_plural && sketch->head->start <= 2 &&
                            parse_find(draft->parse, ITEM_AND) == NULL;
    if (sketch->asks_who && sketch->head == NULL && draft->parse->before == NULL)
        return FALSE;
    /* "In total" wants one figure, and "in each store" a ranking within each. */
    const Utterance *utterance = draft->parse->utterance;
    for (guint at = 1; at < utterance->count; at++) {
        if (query->table != NULL && query->dimensions.len > 0 && utterance_has(utterance, at - 1, "in") &&
            utterance_has(utterance, at, "total") &&
            formula_find(query->dimensions.pdata[query->dimensions.len - 1], OP_ROLLUP) == NULL)
            return FALSE;
    }
    const Item *group = list_at(sketch->groups, 0);
    if (query->limit > 0 && query->per.len == 0 && group != NULL && group != sketch->ranked &&
        sketch->rank != NULL && utterance_has(utterance, group->start - 1, "each|every") &&
        !draft->rank_filters)
        return FALSE;
    if (query->table != NULL && utterance_has(utterance, 0, "how") && utterance_has(utterance, 1, "much") &&
        table_is_event(draft->context, query->table) && query->period.kind != PERIOD_NONE)
        return FALSE;
    if (query->table != NULL)
        return !sketch->is_breakdown || query->limit > 0 ||
               (query_grain(query) == NULL && (group == NULL || group->formula->op != OP_PART));
    return !asks_for_one || query->limit > 0 || query->dimensions.len == 0 ||
           (query->filter != NULL && formula_is_aggregated(query->filter));
}

/* app-schema.md may say that "employees" means the current ones, unless a question is about the past. */
static gboolean
apply_default_rows(Draft *draft)
{
    Query *query = &draft->query;
    const Formula *condition = NULL;
    if (draft->parse->is_definition || query->period.kind != PERIOD_NONE || query_grain(query) != NULL ||
        draft->base == NULL)
        return TRUE;
    const char *words = rows_meant_by_default(draft->context, draft->base, &condition);
    if (words == NULL)
        return TRUE;
    if (condition == NULL)
        return draft_refuse(
            draft, "It is not clear which rows are “%s”, which the source's description asks for.", words);
    const Formula *tested = formula_find(
        condition->op == OP_TERM ? term_expand(draft->context, condition) : condition, OP_COLUMN);
    List formulas = query_formulas(draft->arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        if (tested != NULL && formula_names_column(formula, tested->column) &&
            (query->table == NULL || formula == query->filter))
            return TRUE;
    }
    /* A column that few rows have, such as a reason for leaving, may be about the others. */
    FOR_EACH (const Column, column, draft->base->columns) {
        if (query->filter != NULL && formula_names_column(query->filter, column) &&
            sample_is_sparse(&profile_of(draft->context->registry, column)->sample) &&
            formula_find(query->filter, OP_MISSING) == NULL)
            return FALSE;
    }
    query->filter = formula_and(draft->arena, query->filter, condition);
    return TRUE;
}

gboolean
draft_query(Draft *draft)
{
    draft->parse = draft->sketch->parse;
    draft->context = draft->parse->context;
    draft->arena = draft->parse->arena;
    if (sketch_follows_up(draft->sketch))
        return draft_follow_up(draft) && picks_what_is_asked(draft) && check_levels(draft) &&
               draft_routes(draft);
    draft->query.all_rows = draft->sketch->wants_all_rows;
    /* "Split that by mode" means nothing by itself. */
    gboolean needs_earlier =
        draft->sketch->head == NULL && draft->sketch->measures.len == 0 && draft->sketch->things.len == 0 &&
        draft->sketch->share == NULL && draft->sketch->rank == NULL &&
        !item_says(draft->parse, parse_find(draft->parse, ITEM_PER),
                   "breakdown|distribution|distributed|histogram|split|spread") &&
        draft_find(draft, ITEM_EVENT) == NULL && draft_find(draft, ITEM_CONDITION) == NULL;
    gboolean lacks_groups = draft->sketch->splits && draft->sketch->groups.len == 0 &&
                            draft->sketch->share == NULL && draft_find(draft, ITEM_CONDITION) == NULL;
    return !needs_earlier && !lacks_groups && draft->sketch->removed.len == 0 && draft_measures(draft) &&
           draft_rank_key(draft) && draft_outputs(draft) && draft_choose_part(draft) &&
           draft_clauses(draft) && draft_shares(draft) && draft_periods(draft) && draft_windows(draft) &&
           check_levels(draft) && draft_ranking(draft) && draft_sorts(draft) && picks_what_is_asked(draft) &&
           apply_default_rows(draft) && draft_routes(draft) && draft_nest(draft);
}

const Formula *
draft_count(const Draft *draft, const Table *table)
{
    return table != NULL ? formula_aggregate(draft->arena, OP_COUNT, table, NULL) : NULL;
}
