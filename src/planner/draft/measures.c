/* Settles the measures that a question names. */
#include "base/array.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/draft/draft.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

const Formula *
measure_of_attribute(Draft *draft, const Formula *attribute)
{
    const Table *table = formula_table(draft->context, attribute);
    if (table == NULL || !formula_is_quantity(draft->context, attribute))
        return NULL;
    const char *name = attribute->op == OP_COLUMN ? attribute->column->name
                       : attribute->op == OP_TERM ? attribute->term->name
                                                  : "";
    /* A term of the column's name knows which rows count. */

    FOR_EACH (const Term, term, draft->context->registry->terms) {
        if (term->kind == TERM_METRIC && attribute->op == OP_COLUMN &&
            array_has(term->columns, attribute->column) &&
            g_ascii_strcasecmp(term->name, formula_in_words(draft->context, attribute)) == 0)
            return term_formula(draft->context->registry, term);
    }
    /* The term knows which units count. */
    const Formula *units = units_measure(draft->context);
    if (units != NULL && units->op == OP_TERM && attribute->op == OP_COLUMN &&
        array_has(units->term->columns, attribute->column))
        return units;
    if (name_has_word(name, AVERAGED_WORDS)) {
        parse_remark(draft->parse, arena_printf(draft->arena, "The %s was averaged.",
                                                arena_take(draft->arena, name_in_words(name))));
        return formula_aggregate(draft->arena, OP_AVERAGE, table, attribute);
    }
    gboolean may_not_count = draft->context->registry->terms->len == 0 && table_has_status(table) &&
                             name_has_word(name, "mrr|arr|revenue|recurring");
    return formula_adds_up(attribute) && !may_not_count
               ? formula_aggregate(draft->arena, OP_SUM, table, attribute)
               : NULL;
}

/* What a bare "count" or "how often" counts. */
const Table *
counted_table(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    const Item *event = draft_find(draft, ITEM_EVENT);
    const Formula *time =
        event != NULL && event->argument != EVENT_PLAIN ? time_of_table(draft->context, event->table) : NULL;
    if (event != NULL)
        return time != NULL ? time->entity.table : event->table;
    const Item *thing = draft_find(draft, ITEM_THING);
    const Item *group = sketch->groups.len > 0 ? sketch->groups.pdata[0] : sketch->head;
    if (thing != NULL && thing->argument != THING_MODIFIER && (thing->is_plural || sketch->subject == NULL) &&
        thing->table != (group != NULL && group->kind == ITEM_THING ? group->table : NULL))
        return thing->table;
    if (sketch->subject != NULL && group != NULL && sketch->groups.len > 0 &&
        sketch->subject->table != group->table)
        return sketch->subject->table;
    if (group != NULL && group->kind == ITEM_ATTRIBUTE && group->table != NULL &&
        !(group->formula->op == OP_COLUMN && column_identifies_rows(group->formula->column)))
        return group->table;
    if (sketch->subject != NULL && sketch->groups.len == 0 && sketch->shown.len == 1 &&
        sketch->subject->is_plural) {
        draft_add(draft, &draft->taken, sketch->subject);
        return sketch->subject->table;
    }
    const Item *condition = draft_find(draft, ITEM_CONDITION);
    /* "How many are remote" can only be about the one table. */
    const Table *only = registry_only_table(draft->context->registry);
    if (condition != NULL && only != NULL && parse_item(draft->parse, 1)->kind == ITEM_IS)
        return only;
    return condition != NULL &&
                   (condition->time != NULL ||
                    (condition->table != NULL &&
                     (table_is_event(draft->context, condition->table) ||
                      (draft->parse->count <= 3 &&
                       utterance_has(draft->parse->utterance, condition->start - 1, "in|from")))))
               ? condition->table
               : NULL;
}

/* "How many tracks did we sell" counts units, and not different tracks. NULL where it is not about selling.
 */
const Formula *
units_of(const Draft *draft, const Table *table)
{
    const Item *event = draft_find(draft, ITEM_EVENT);
    const Path *path = event != NULL && event->argument == EVENT_SELLS
                           ? path_find(draft->context, event->table, (Entity){ table })
                           : NULL;
    /* "Chairs" may be a value in the table of sales itself. */
    if (path != NULL && path->hops.len == 0 && draft->sketch->subject != NULL &&
        draft->sketch->subject->is_implied && draft->sketch->share == NULL)
        return event->formula;
    if (path == NULL || path->hops.len == 0 || path->fans_out ||
        (path->hops.len > 1 && (draft->sketch->subject == NULL || !draft->sketch->subject->is_implied)) ||
        !table_has_names(table) || table_holds_people(table) ||
        (draft->sketch->share != NULL && draft->sketch->change == NULL && draft->sketch->groups.len == 0))
        return NULL;
    return event->formula != NULL ? event->formula : draft_count(draft, event->table);
}

/* `noun` may be NULL. Knives are counted in the warehouse, and not in the catalogue. */
const Formula *
count_or_units(const Draft *draft, const Table *table, const Item *noun, gboolean is_distinct)
{
    const Formula *units = is_distinct ? NULL : units_of(draft, table);
    const Item *value = noun != NULL && noun->is_implied && !is_distinct && units == NULL
                            ? draft_find(draft, ITEM_CONDITION)
                            : NULL;
    if (value == NULL || !value->has_noun)
        return units != NULL ? units : draft_count(draft, table);
    const Column *stock = table_quantity_called(draft->context->registry, table, "stock|inventory");
    if (stock != NULL) {
        parse_remark(draft->parse, "The units in stock were counted.");
        return formula_aggregate(draft->arena, OP_SUM, table, formula_column(draft->arena, stock));
    }
    return (value->mention->column->roles & ROLE_LABEL) && value->table == table ? NULL
                                                                                 : draft_count(draft, table);
}

/* The quotient needs no inner query, so it can be ranked and compared like any measure. */
static const Formula *
average_over(const Draft *draft, const Formula *measure, const Formula *unit)
{
    List tables = measure_tables(draft->context, measure);
    const Table *table = list_at(tables, 0);
    const Path *path =
        tables.len == 1 && unit->op == OP_ROW ? path_find(draft->context, table, unit->entity) : NULL;
    gboolean is_one = unit->op == OP_GRAIN ||
                      (path != NULL && !path->fans_out && table_identity(unit->entity.table)->len == 1);
    if (tables.len != 1 || !is_one || !measure_is_additive(draft->context, measure))
        return NULL;
    return formula_op(draft->arena, OP_DIVIDE, measure,
                      formula_aggregate(draft->arena, OP_COUNT_DISTINCT, table, unit));
}

static gboolean
table_has_leavers(const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if (name_has_word(column->name, "left|terminated|termination|ended|end|active|status"))
            return TRUE;
    }
    return FALSE;
}

const Formula *
measure_said(Draft *draft, const Item *item)
{
    const Formula *formula = item->formula;
    const Item *event = draft_find(draft, ITEM_EVENT);
    if (formula == NULL && event != NULL && event->argument == EVENT_SELLS && event->formula != NULL &&
        !item->is_verb)
        return event->formula;
    const Table *counted = formula == NULL ? counted_table(draft) : item->table;
    /* A headcount leaves out those who have gone, by a rule that nobody has given. */
    if (counted != NULL && utterance_has(draft->parse->utterance, item->start, "headcount|head") &&
        table_has_leavers(counted))
        return NULL;
    if (formula == NULL)
        return draft_count(draft, counted);
    if (formula->op == OP_COUNT && formula->args.len == 0)
        formula = count_or_units(draft, formula->entity.table, item->owner, item->all_values);
    if (formula == NULL)
        return NULL;
    if (item->time != NULL)
        formula = formula_op(draft->arena, OP_TIMED, formula, item->time);
    const Formula *average =
        item->over != NULL && item->argument == OP_AVERAGE ? average_over(draft, formula, item->over) : NULL;
    if (average != NULL)
        draft_add(draft, &draft->taken, item);
    return average != NULL ? average : formula;
}

/* In "how many patients, and how many claims are open", no other measure's rows can be open. */
static gboolean
fits_no_other(const Draft *draft, const Item *item, const Item *condition)
{
    if (condition->table != item->table || item->table == NULL || condition->start < item->end)
        return FALSE;
    FOR_EACH (const Item, other, &draft->sketch->measures) {
        if (other != item && (other->table == NULL || other->start > item->start ||
                              path_leads_to_one(draft->context, other->table, condition->table)))
            return FALSE;
    }
    return draft->sketch->measures.len > 1;
}

/* "Stock value and last year's revenue". Before the first measure, a period is that of all. */
static const Formula *
with_own_period(Draft *draft, const Item *item, const Formula *measure)
{
    const Item *period = parse_item(draft->parse, parse_index(draft->parse, item) - 1);
    if (period->kind != ITEM_PERIOD || item->start - period->end > 1 ||
        item == list_at(draft->sketch->measures, 0) || item->table == NULL ||
        draft->sketch->divisor != NULL || list_has(draft->taken, period) ||
        !item_is(parse_item(draft->parse, parse_index(draft->parse, item) - 2), ITEM_AND, ITEM_ALSO))
        return measure;
    /* Another period would hold for the whole query, and so for this measure too. */
    for (guint i = 0; i < draft->parse->count; i++) {
        if (draft->parse->items[i]->kind == ITEM_PERIOD && draft->parse->items[i] != period)
            return measure;
    }
    draft_add(draft, &draft->taken, period);
    const Formula *time = item->time != NULL ? item->time : formula_new(draft->arena, (Formula){ OP_TIME });
    return formula_where(draft->arena, measure, formula_during(draft->arena, time, period->period));
}

/* Among several measures, "late" in "revenue and the number of late orders" is said of one. */
const Formula *
with_own_conditions(Draft *draft, const Item *item, const Formula *measure)
{
    const Sketch *sketch = draft->sketch;
    guint end = item->owner != NULL ? MAX(item->owner->end, item->end) : item->end;
    FOR_EACH (const Clause, clause, &sketch->clauses) {
        FOR_EACH (const Item, condition, &clause->items) {
            gboolean is_own = (condition->start >= item->start && condition->end <= end) ||
                              fits_no_other(draft, item, condition) ||
                              (condition->end == item->start &&
                               (item != list_at(sketch->measures, 0) || condition->table == item->table) &&
                               !condition->is_verb);
            if (condition->kind != ITEM_CONDITION || !is_own || clause->is_negated || condition->contrasts)
                continue;
            measure = formula_where(draft->arena, measure, condition->formula);
            if (condition->time != NULL && condition->table == item->table)
                measure = formula_op(draft->arena, OP_TIMED, measure, condition->time);
            draft_add(draft, &draft->taken, condition);
        }
    }
    return with_own_period(draft, item, measure);
}

gboolean
draft_measures(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    FOR_EACH (const Item, item, &sketch->measures) {
        /* A second sentence's "the count" is the first's. */
        if (item->formula == NULL && draft->query.measures.len == 1 &&
            parse_find(draft->parse, ITEM_STOP) != NULL)
            continue;
        const Formula *measure = measure_said(draft, item);
        if (measure == NULL)
            return FALSE;
        gboolean is_one_of_several = sketch->measures.len > 1 ||
                                     (sketch->shown.len > 0 && sketch->groups.len > 0) ||
                                     sketch->divisor != NULL;
        measure = is_one_of_several ? with_own_conditions(draft, item, measure) : measure;

        /* Two that come out alike were not both understood, unless a second sentence repeats one. */
        if (formulas_find(draft->query.measures, measure) >= 0 &&
            parse_find(draft->parse, ITEM_STOP) == NULL &&
            (measure->op == OP_COUNT || item->owner != NULL || (sketch->compares && !item->is_verb)))
            return FALSE;
        draft_add_once(draft, &draft->query.measures, measure);
    }
    return draft_implied_measures(draft);
}
