/* Turns each clause into a condition. What it says of related rows holds for one and the same of them. */
#include "base/array.h"
#include "english/names.h"
#include "planner/draft/statements.h"
#include "planner/traits.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

static Entity
entity_of(const Item *item)
{
    const Formula *column = item->kind == ITEM_THING       ? item->formula
                            : item->kind == ITEM_CONDITION ? formula_find(item->formula, OP_COLUMN)
                                                           : NULL;
    return column != NULL && column->entity.table == item->table ? column->entity : (Entity){ item->table };
}

gboolean
passes_table(const Path *path, const Table *table)
{
    FOR_EACH (const Hop, step, &path->hops) {
        if (hop_end(*step) == table)
            return TRUE;
    }
    return FALSE;
}

Statement *
add_statement(Sorting *sorting, const Item *item, Entity related)
{
    Statement *statement = arena_copy(sorting->draft->arena, (&(Statement){ item, related }));
    draft_add(sorting->draft, &sorting->statements, statement);
    return statement;
}

/* NULL if no keys lead to the item. */
static Statement *
statement_about(Sorting *sorting, const Item *item, Entity entity)
{
    Draft *draft = sorting->draft;
    const ForeignKey *role = list_at(entity.via, 0);
    FOR_EACH (Statement, statement, &sorting->statements) {
        if (role != NULL && list_has(statement->related.via, role))
            return NULL;
    }
    if (role != NULL && role->to == draft->base && role->from != draft->base)
        return add_statement(sorting, item,
                             item->kind == ITEM_THING ? (Entity){ role->from, entity.via } : (Entity){ 0 });
    const Path *own = path_find(draft->context, draft->base, entity);
    if (own == NULL) {
        draft_refuse_tables(draft, draft->base, entity.table);
        return NULL;
    }
    gboolean is_noun = item_is(item, ITEM_THING, ITEM_EVENT);
    FOR_EACH (Statement, statement, &sorting->statements) {
        const Path *path = statement->related.table != NULL && own->hops.len > 0
                               ? path_find(draft->context, statement->related.table, entity)
                               : NULL;
        if (path == NULL || passes_table(path, draft->base) || (!own->fans_out && path->fans_out))
            continue;
        gboolean is_finer =
            path->fans_out && path_leads_to_one(draft->context, entity.table, statement->related.table);
        if (own->fans_out && entity.via.len == 0 &&
            (is_finer || (is_noun && !statement->is_named && path->fans_out)))
            statement->related.table = entity.table;
        statement->is_named |= is_noun && time_of_table(draft->context, statement->related.table) != NULL;
        return statement;
    }
    Statement *statement = add_statement(
        sorting, item, own->fans_out ? (Entity){ role != NULL ? role->from : entity.table } : (Entity){ 0 });
    statement->is_named = is_noun;
    return statement;
}

static gboolean
is_described(const Draft *draft, const Item *thing)
{
    for (guint i = 0; i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        if (item_is(item, ITEM_CONDITION, ITEM_ATTRIBUTE, ITEM_RANK) && item->table == thing->table &&
            (thing->formula->entity.via.len == 0 || entity_equal(entity_of(item), thing->formula->entity)))
            return TRUE;
    }
    return draft->ranked == thing->formula;
}

/* "Customers with a manager", "products in stock". NULL where that says nothing. */
static const Formula *
presence_of(const Sorting *sorting, const Item *item)
{
    Draft *draft = sorting->draft;
    Arena *arena = draft->arena;
    if (item->kind == ITEM_ATTRIBUTE && formula_is_quantity(draft->context, item->formula) &&
        !column_is_called(item->formula->column, AVERAGED_WORDS))
        return formula_op(arena, OP_GREATER, item->formula, formula_number(arena, "0"));
    if (item->kind == ITEM_ATTRIBUTE)
        return formula_not(arena, formula_op(arena, OP_MISSING, item->formula, NULL));
    gboolean is_bare =
        item->kind == ITEM_EVENT ||
        (item->kind == ITEM_THING && item->argument != THING_COUNTED && !is_described(draft, item));
    const Path *path = is_bare ? path_find(draft->context, draft->base, entity_of(item)) : NULL;
    const Hop *hop = path != NULL && !path->fans_out ? list_at(path->hops, path->hops.len - 1) : NULL;
    if (hop == NULL)
        return NULL;
    if (!hop->forward && item->argument == THING_MODIFIER && item->kind == ITEM_THING)
        return NULL;
    if (!hop->forward)
        return formula_new(arena,
                           (Formula){ OP_EXISTS, .entity = { hop->key->to }, .related = { item->table } });
    const Column *key = hop->key->from_columns->pdata[0];
    gboolean is_said = sorting->clause->is_negated || entity_of(item).via.len > 0 ||
                       item->kind == ITEM_EVENT ||
                       utterance_has(draft->parse->utterance, item->start - 1, "a|an") ||
                       /* "Client projects" have a client. */
                       (item->argument == THING_MODIFIER &&
                        parse_item(draft->parse, parse_index(draft->parse, item) + 1)->kind == ITEM_THING);
    return is_said && key->nullable
               ? formula_not(arena, formula_op(arena, OP_MISSING, formula_column(arena, key), NULL))
               : NULL;
}

/* A noun that a measure or a column already stands for adds nothing. */
static gboolean
is_spoken_for(const Sorting *sorting, const Item *item)
{
    const Draft *draft = sorting->draft;
    if (list_has(draft->taken, item))
        return TRUE;
    if (!item_is(item, ITEM_THING, ITEM_EVENT) || sorting->clause->is_negated || sorting->clause->is_part)
        return FALSE;
    if (item->kind == ITEM_THING && (item->argument == THING_COUNTED || item == draft->sketch->rank_by ||
                                     (item->formula == draft->ranked)))
        return TRUE;
    List outputs = list_concat(draft->arena, draft->query.dimensions, draft->query.unshown);
    FOR_EACH (const Formula, output, &outputs) {
        const Path *path =
            output->entity.table != NULL ? path_find(draft->context, draft->base, output->entity) : NULL;
        if (path != NULL && path->fans_out && passes_table(path, item->table))
            return TRUE;
    }
    return list_has(draft_measured_tables(draft), item->table) &&
           (item->kind == ITEM_EVENT || item->formula->entity.via.len == 0);
}

/* Whether it asks for values that many rows share, such as cities, and not for rows. */
gboolean
lists_shared_values(const Draft *draft)
{
    const Item *head = draft->sketch->head;
    return draft->sketch->subject == NULL && head != NULL && head->formula->op == OP_COLUMN &&
           !column_identifies_rows(head->formula->column) &&
           !name_has_word(head->formula->column->name,
                          arena_take(draft->arena, name_in_singular(head->table->name)));
}

/* That claims "were rejected", or that players have "over 50 gems", is hardly said of rows that nobody named.
 */
static gboolean
is_of_unnamed_rows(const Draft *draft, const Item *test, const Statement *statement)
{
    const Table *table = statement->related.table;
    for (guint i = 0; i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        if (item_is(item, ITEM_THING, ITEM_EVENT) && item->table != draft->base &&
            (path_leads_to_one(draft->context, item->table, table) ||
             path_leads_to_one(draft->context, table, item->table)))
            return FALSE;
    }
    gboolean is_passive =
        test->is_verb && utterance_has(draft->parse->utterance, test->start - 1, "is|are|was|were|been");
    if (test->kind != ITEM_CONDITION || item_is_value(test))
        return test->kind == ITEM_CONDITION && is_passive;
    const Path *path = path_find(draft->context, draft->base, statement->related);
    return (is_passive || (test->formula->op >= OP_LESS && test->formula->op <= OP_AT_LEAST)) &&
           path != NULL && path->hops.len > 1;
}

static gboolean
sort_item(Sorting *sorting, const Item *item)
{
    Draft *draft = sorting->draft;
    Statement *statement = item->table != NULL ? statement_about(sorting, item, entity_of(item))
                                               : add_statement(sorting, item, (Entity){ 0 });
    if (statement == NULL)
        return FALSE;
    gboolean is_related = statement->related.table != NULL;
    /* "A pet that is 3 years old" is likelier the pet's age than its owner's. */
    const Statement *before = list_at(sorting->statements, sorting->statements.len - 2);
    if (!is_related && item->kind == ITEM_CONDITION && before != NULL && before->related.table != NULL &&
        !utterance_has(draft->parse->utterance, item->start - 1, "and|but|,"))
        draft->parse->cost += 2;
    draft->parse->is_guess |= is_related && is_of_unnamed_rows(draft, item, statement);
    /* "The median that a member spent" is of each member's total. */
    const Formula *measure = list_at(draft->query.measures, 0);
    if (item->kind == ITEM_THING && !is_related && measure != NULL && measure->op >= OP_AVERAGE &&
        measure->op <= OP_PERCENTILE && table_holds_people(item->table) && item->table != draft->base &&
        utterance_has(draft->parse->utterance, item->start - 1, "a|an") && !is_described(draft, item))
        return FALSE;
    /* "Restaurants that signed up" says nothing of their customers' signing up. */
    if (item->kind == ITEM_CONDITION && item->is_verb && item->time != NULL && is_related &&
        !statement->is_named && statement->first == item && table_holds_people(item->table))
        return FALSE;
    /* In "driver spend" it is a noun, which asks for money and not for those who have some. */
    if (item->kind == ITEM_EVENT && item_says(draft->parse, item, "spend") &&
        parse_find(draft->parse, ITEM_DO) == NULL &&
        !utterance_has(draft->parse->utterance, item->start - 1, "who|that|with|no|any|without|zero"))
        return FALSE;
    /* Verbs of trade are said of people and goods: a rental that came back bought nothing. */
    if (item->kind == ITEM_EVENT && item->argument != EVENT_PLAIN && is_related &&
        table_is_event(draft->context, draft->base) &&
        item_says(draft->parse, item, "back|spend|spent|spending"))
        return FALSE;
    const Formula *condition = item->kind == ITEM_CONDITION ? item->formula
                               : item->kind == ITEM_PERIOD
                                   ? formula_during(draft->arena, item->time, item->period)
                               : item->kind == ITEM_ATTRIBUTE || !is_related ? presence_of(sorting, item)
                                                                             : NULL;
    /* "Units in stock" are not the units sold of what is in stock. */
    if (item->kind == ITEM_ATTRIBUTE && draft->query.table == NULL && item->table != draft->base &&
        formula_find(list_at(list_append(draft->arena, draft->query.measures, item->formula), 0), OP_SUM) !=
            NULL)
        return FALSE;
    /* "Shipped to Spain" says where, and not whether. */
    if (item->kind == ITEM_CONDITION && item->is_verb && item->time != NULL && item->mention == NULL &&
        utterance_has(draft->parse->utterance, item->end, "to|via") &&
        item != sorting->clause->items.pdata[sorting->clause->items.len - 1])
        condition = NULL;
    gboolean says_both = parse_find(draft->parse, ITEM_BOTH) != NULL;
    gboolean needs_each =
        item->all_values && condition != NULL && condition->op == OP_IN && !sorting->clause->is_negated;
    if (needs_each && is_related &&
        (says_both || draft->query.table != NULL ||
         ((const Formula *)list_at(list_append(draft->arena, draft->query.measures, condition), 0))->op ==
             OP_COUNT)) {
        statement->every = item;
        draft_add(draft, &draft->taken, parse_find(draft->parse, ITEM_BOTH));
    } else
        statement->condition = formula_and(draft->arena, statement->condition, condition);
    /* "Studios with films of A and B" may want those that have both. */
    return !(needs_each && !is_related && draft->query.table != NULL && lists_shared_values(draft) &&
             !draft->sketch->head->is_owned && parse_find(draft->parse, ITEM_THAT) != NULL);
}

static const Formula *
statement_condition(const Draft *draft, const Statement *statement)
{
    Arena *arena = draft->arena;
    if (statement->related.table == NULL)
        return statement->condition;
    const Formula *list = statement->every != NULL ? statement->every->formula : NULL;
    const Formula *all = NULL;
    for (guint i = 1; i < (list != NULL ? list->args.len : 2); i++) {
        const Formula *value =
            list != NULL ? formula_op(arena, OP_EQUAL, formula_arg(list, 0), formula_arg(list, i)) : NULL;
        const Formula *condition = formula_and(arena, statement->condition, value);
        Formula exists = { OP_EXISTS,
                           condition != NULL ? list_append(arena, (List){ 0 }, condition) : (List){ 0 },
                           { draft->base },
                           statement->related };
        all = formula_and(arena, all, formula_new(arena, exists));
    }
    return all;
}

static gboolean
adds_up_more_than(const Draft *draft, const Table *related)
{
    const Formula *measure = draft->query.measures.len > 0 ? draft->query.measures.pdata[0] : draft->rank_key;
    const Path *path = measure != NULL && draft->query.table == NULL && measure->op != OP_COUNT &&
                               measure->op != OP_COUNT_DISTINCT
                           ? path_find(draft->context, draft->base, (Entity){ related })
                           : NULL;
    for (guint i = 0; path != NULL && i < path->hops.len; i++) {
        Hop hop = *(const Hop *)path->hops.pdata[i];
        if (hop_fans_out(hop) &&
            table_quantity_called(draft->context->registry, hop_end(hop), "amount|total|price|quantity") !=
                NULL &&
            (table_is_event(draft->context, draft->base) ||
             table_time_column(draft->context->registry, hop_end(hop)) == NULL))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_said_to_be_had(const Draft *draft, const Item *thing)
{
    gboolean has_verb = thing->is_verb;
    for (guint i = 0; i < draft->parse->count; i++) {
        const Item *item = draft->parse->items[i];
        has_verb |= item_is(item, ITEM_WITH, ITEM_VERB, ITEM_EVENT) ||
                    (item->kind == ITEM_THAT && item->start < thing->start);
    }
    return has_verb && thing->argument == THING_PLAIN &&
           !utterance_has(draft->parse->utterance, thing->start - 1, "of|all|and");
}

const Formula *
clause_condition(Draft *draft, const Clause *clause, gboolean *ok)
{
    Sorting sorting = { draft, clause };
    FOR_EACH (const Item, item, &clause->items) {
        if (item->kind == ITEM_MEASURE) {
            Item rows = { ITEM_EVENT, 0, item->start, item->end, .table = item->table };
            *ok = *ok && item->table != NULL && sort_item(&sorting, arena_copy(draft->arena, &rows));
        } else if ((item->kind != ITEM_PERIOD || item->time != NULL) && !is_spoken_for(&sorting, item)) {
            *ok = *ok && sort_item(&sorting, item);
        }
    }
    FOR_EACH (const Item, item, &clause->items) {
        if (item->kind == ITEM_PERIOD && item->time == NULL && !list_has(draft->taken, item))
            *ok = *ok && sort_period(&sorting, item);
    }
    const Item *dated = is_of_whole_query(&sorting)
                            ? dated_event(&sorting, list_has(clause->items, list_at(draft->periods, 0))
                                                        ? draft->periods.pdata[0]
                                                        : NULL)
                            : NULL;
    if (dated != NULL && dated->table == draft->base && draft->query.time == NULL)
        draft->query.time = dated->time;

    /* A negation denies what follows it first. The rest narrows the rows as usual. */
    const Formula *all = NULL;
    gboolean denies = clause->is_negated;
    const Item *subject =
        draft->sketch->subject != NULL ? draft->sketch->subject : list_at(draft->sketch->things, 0);
    const Statement *first = list_at(sorting.statements, 0);
    /* A student with a dog and a cat has a pet that is no cat. */
    *ok = *ok && !(denies && first != NULL && draft->query.table != NULL && subject != NULL &&
                   first->first->table != NULL && subject->table != draft->base &&
                   !path_leads_to_one(draft->context, subject->table, first->first->table));
    FOR_EACH (const Statement, statement, &sorting.statements) {
        const Formula *condition = statement_condition(draft, statement);
        /* The revenue of a charge on an invoice's line is not that of the whole invoice. */
        *ok = *ok &&
              !(statement->related.table != NULL && !denies && parse_find(draft->parse, ITEM_THAT) == NULL &&
                parse_find(draft->parse, ITEM_WITH) == NULL && statement->condition != NULL &&
                adds_up_more_than(draft, statement->related.table));
        /* "The heads of departments" does not say that they must have one, as "heads with departments" would.
         */
        *ok = *ok && !(statement->related.table != NULL && statement->condition == NULL &&
                       statement->every == NULL && is_of_whole_query(&sorting) &&
                       statement->first->kind == ITEM_THING && !is_said_to_be_had(draft, statement->first));
        /* "Countries with no customers" would need a table of countries. */
        *ok = *ok &&
              !(denies && condition == NULL && statement->first->kind == ITEM_THING &&
                statement->first->table == draft->base && statement->first->formula->entity.via.len == 0);
        draft->parse->cost += clause->is_negated && !denies && condition != NULL ? 3 : 0;
        *ok = *ok && !(clause->is_negated && !denies && statement->related.table != NULL &&
                       first->related.table != NULL);
        /* "Cities with no late orders" are not the cities of some customer who has none. */
        *ok = *ok && !(denies && (statement->related.table != NULL || clause->denies_any) &&
                       lists_shared_values(draft));
        all = formula_and(draft->arena, all,
                          denies && condition != NULL ? formula_not(draft->arena, condition) : condition);
        denies = denies && condition == NULL;
    }
    *ok = *ok && !denies;
    return all;
}
