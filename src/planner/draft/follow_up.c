/* A follow-up edits the query before it, and keeps all that it does not speak of. */
#include "base/array.h"
#include "english/periods.h"
#include "planner/business.h"
#include "planner/draft/draft.h"
#include "planner/event_times.h"
#include "planner/traits.h"
#include "semantic/paths.h"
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
    const Utterance *utterance = sketch->parse->utterance;
    gboolean is_swap =
        sketch->parse->count == 1 && utterance_has(utterance, utterance->count - 1, "now|next|then");
    /* After a narrow question, "the customers" and "the reasons" are its own. */
    const Query *before = sketch->parse->before;
    gboolean is_definite = sketch->head != NULL && utterance_has(utterance, sketch->head->start - 1, "the") &&
                           sketch->rank == NULL && sketch->groups.len == 0 && sketch->clauses.len == 1 &&
                           sketch_main_clause(sketch)->items.len == 0 &&
                           (before->filter != NULL || before->period.kind != PERIOD_NONE);
    /* "Its" and "their" need a noun before them. */
    const Item *first = list_at(sketch->things, 0);
    for (guint at = 0; at < (first != NULL ? first->start : utterance->count); at++)
        is_definite |= utterance_has(utterance, at, "its|their") && sketch->groups.len == 0;
    /* "Which month was best" chooses among the groups of the answer before. */
    is_definite |= sketch->asks_which && sketch->rank != NULL && sketch->rank->formula == NULL &&
                   sketch->rank_by == NULL && sketch->measures.len == 0 && sketch->head != NULL &&
                   sketch->things.len <= 1 && before->dimensions.len == 1 && before->table == NULL &&
                   formula_equal(sketch->head->formula, before->dimensions.pdata[0]);
    const Item *opener = parse_item(sketch->parse, 0);
    is_definite |= (opener->kind == ITEM_WHICH && sketch->parse->count == 2) ||
                   (opener->kind == ITEM_BY && sketch->groups.len == 0) ||
                   (opener->kind == ITEM_IN && item_is(parse_item(sketch->parse, 1), ITEM_ASK, ITEM_WHICH) &&
                    sketch->things.len == 0) ||
                   parse_item(sketch->parse, sketch->parse->count - 1)->kind == ITEM_ALSO;
    return !names_something || is_definite || item_is(parse_item(sketch->parse, 0), ITEM_NOT, ITEM_WITH) ||
           is_swap || sketch->refers_back || sketch->has_pronoun ||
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

const Formula *
formula_substitute(Arena *arena, const Formula *formula, const Formula *old, const Formula *new)
{
    if (formula == NULL || formula_equal(formula, old))
        return formula != NULL ? new : NULL;
    List args = { 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        args = list_append(arena, args, formula_substitute(arena, arg, old, new));
    return formula_with_args(arena, formula, args);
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
           (new->op != OP_NOT || formula_equal(old, formula_arg(new, 0))) &&
           !(old->op == OP_NOT && formula_arg(old, 0)->op == OP_MISSING) &&
           formula_find(old, OP_QUERY) == NULL;
}

/* Where a condition says which value the column has, however deep and in whichever role; or NULL. */
static const Formula *
value_test_of(const Formula *condition, const Column *column)
{
    if (condition == NULL || condition->op == OP_EQUAL || condition->op == OP_IN)
        return condition != NULL && formula_arg(condition, 0)->column == column &&
                       formula_arg(condition, 1)->op <= OP_TEXT
                   ? condition
                   : NULL;
    const Formula *found = NULL;
    for (guint i = 0;
         found == NULL && (condition->op == OP_AND || condition->op == OP_EXISTS) && i < condition->args.len;
         i++)
        found = value_test_of(formula_arg(condition, i), column);
    return found;
}

/* After "those who report to Ada", "and Bo?" is about the manager too. "Bo too" keeps Ada. */
static void
swap_values(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    FOR_EACH (const Item, item, &sketch_main_clause(sketch)->items) {
        const Formula *new = item_is_value(item) ? value_test_of(item->formula, item_column(item)) : NULL;
        const Formula *old =
            new == item->formula &&new != NULL ? value_test_of(draft->query.filter, item_column(item)) : NULL;
        if (old == NULL || sketch->compares || sketch->share != NULL || item->contrasts || item->all_values ||
            formula_arg(new, 0)->entity.via.len > 0 || sketch->things.len > 0)
            continue;
        new = formula_substitute(draft->arena, new, formula_arg(new, 0), formula_arg(old, 0));
        if (sketch->adds)
            new = formula_new(draft->arena,
                              (Formula){ OP_IN, list_concat(draft->arena, old->args,
                                                            list_without(draft->arena, new->args, 0)) });
        draft->query.filter = formula_substitute(draft->arena, draft->query.filter, old, new);
        draft_add(draft, &draft->taken, item);
        draft->parse->cost -= 2;
    }
}

static gboolean
edit_filter(Draft *draft)
{
    Query *query = &draft->query;
    const Formula *time = query->time;
    swap_values(draft);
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
        /* A role that swap_values() could not keep would be lost. */
        FOR_EACH (const Formula, new, &added) {
            if (is_replaced_by(conjunct, new) &&
                tested_value(conjunct)->entity.via.len > tested_value(new)->entity.via.len)
                return FALSE;
        }
        /* "Add Spain" might be a second value, which is more than a swap can say. */
        if (is_replaced && draft->sketch->adds)
            return FALSE;
        draft->parse->cost -= is_replaced ? 2 : 0;
        kept = is_replaced ? kept : formula_and(draft->arena, kept, conjunct);
    }
    query->filter = formula_and(draft->arena, kept, query->filter);
    return TRUE;
}

/* After "cancellations by reason", a period is that of the cancelling. */
static const Formula *
time_of_filter(const Draft *draft)
{
    List conjuncts = formula_conjuncts(draft->arena, draft->query.filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        const Formula *time = test->op == OP_TERM ? time_of_term(draft->context, test->term)
                              : test->op == OP_NOT && formula_arg(test, 0)->op == OP_MISSING
                                  ? formula_arg(formula_arg(test, 0), 0)
                                  : NULL;
        if (time != NULL && formula_is_time(draft->context, time) && time->entity.table == draft->base)
            return time;
    }
    return NULL;
}

static gboolean
edit_period(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    const Item *said = list_at(draft->periods, 0);
    Period before = query->period;
    if (query->time == NULL && before.kind == PERIOD_NONE && query_grain(draft->parse->before) == NULL)
        query->time = time_of_filter(draft);
    if (said != NULL && draft->periods.len == 1) {
        Item period = *said;
        Period other = before;
        periods_share_year(&period.period, &other, &draft->context->clock);
        draft->periods = list_append(draft->arena, (List){ 0 }, arena_copy(draft->arena, &period));
        const Formula *inner = query->filter != NULL && before.kind == PERIOD_NONE
                                   ? formula_find(query->filter, OP_DURING)
                                   : NULL;
        if (inner != NULL) {
            query->filter =
                formula_substitute(draft->arena, query->filter, inner,
                                   formula_during(draft->arena, formula_arg(inner, 0), period.period));
            return !sketch->compares &&
                   formula_find(formula_substitute(draft->arena, draft->parse->before->filter, inner,
                                                   formula_arg(inner, 0)),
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
    if (rank != NULL && rank->argument == RANK_NEXT) {
        query->offset += query->limit;
        query->limit = rank->count > 0 ? (guint)rank->count : query->limit;
        return query->offset > 0 && old != NULL;
    }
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

static gboolean
measures_have(const Draft *draft, Op op)
{
    List formulas = query_formulas(draft->arena, draft->parse->before);
    FOR_EACH (const Formula, formula, &formulas) {
        if (formula != draft->parse->before->filter && formula_find(formula, op) != NULL)
            return TRUE;
    }
    return FALSE;
}

/* A new period would not replace one inside a measure, and no new filter reaches a query inside one. */
static gboolean
reaches_all_measures(const Draft *draft)
{
    const Query *before = draft->parse->before;
    gboolean has_new_period = memcmp(&before->period, &draft->query.period, sizeof before->period) != 0;
    return !(has_new_period && measures_have(draft, OP_DURING)) &&
           !((has_new_period || !formula_equal(before->filter, draft->query.filter)) &&
             measures_have(draft, OP_QUERY));
}

/* "Their emails" and "just the UK ones" are likeliest about what the answer before listed or counted. */
static void
weigh_tables(Draft *draft)
{
    const Formula *group = list_at(draft->query.dimensions, 0);
    const Table *about = draft->query.table == NULL && group != NULL && group->op == OP_ROW
                             ? group->entity.table
                             : draft->base;
    gboolean says_ones = item_says(draft->parse, parse_find(draft->parse, ITEM_THEY), "ones|those");
    for (guint i = 0; i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        /* After "buyers in France", "Australia" is the buyer's country too. */
        const Formula *tested = draft->query.filter != NULL ? tested_value(draft->query.filter) : NULL;
        if (item_is_value(item) && tested != NULL && tested->op == OP_COLUMN &&
            tested->column != item_column(item) &&
            g_str_equal(tested->column->name, item_column(item)->name) && draft->parse->count <= 2)
            draft->parse->cost += 4;
        gboolean is_figure = item->kind == ITEM_ATTRIBUTE && !item->is_owned && draft->query.table == NULL &&
                             item->table != NULL && formula_is_quantity(draft->context, item->formula) &&
                             formula_adds_up(item->formula) && table_is_event(draft->context, item->table) &&
                             path_leads_to_one(draft->context, draft->base, item->table);
        if (item->table != NULL && item->table != about && !is_figure &&
            (list_has(draft->sketch->shown, item) ? item->kind == ITEM_ATTRIBUTE
                                                  : says_ones && item_is_value(item)))
            draft->parse->cost += 4;
    }
}

gboolean
draft_follow_up(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    *query = *draft->parse->before;
    query->all_rows |= sketch->wants_all_rows;
    draft->base = query->table != NULL ? query->table : list_at(draft_measured_tables(draft), 0);
    if (draft->base == NULL || query->from != NULL || sketch->novelty != NULL || sketch->divisor != NULL)
        return FALSE;
    weigh_tables(draft);
    FOR_EACH (const Item, item, &sketch->removed) {
        if (!remove_item(draft, item))
            return FALSE;
    }
    if (!edit_outputs(draft) || !edit_groups(draft) || !edit_filter(draft))
        return FALSE;
    /* "What share is that" sets the rows that passed a condition against all. */
    if (sketch->share != NULL && sketch->has_pronoun && draft->part == NULL && query->table == NULL &&
        query->dimensions.len == 0 && sketch->change == NULL && sketch->things.len == 0 &&
        query->filter != NULL && query->filter->op != OP_AND &&
        formula_equal(query->filter, draft->parse->before->filter) && query->time == NULL)
        draft->part = g_steal_pointer(&query->filter);
    if (sketch->share != NULL || sketch->window != NULL)
        keep_plain_measures(draft);
    return draft_shares(draft) && edit_period(draft) && draft_windows(draft) && edit_ranking(draft) &&
           reaches_all_measures(draft) && !query_equal(query, draft->parse->before);
}
