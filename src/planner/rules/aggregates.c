/* Joins words such as "total" and "average" with what they aggregate. */
#include "base/array.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/rules/measures.h"
#include "semantic/measure.h"
#include "semantic/paths.h"

/* What "per customer" or "monthly" says that an average is over. It is taken out of the parse. */
static const Formula *
take_unit_of_average(Parse *parse, guint word, guint operand)
{
    for (guint i = word + 1; i < operand; i++) {
        const Item *item = parse->items[i];
        if (item->is_series || item->kind == ITEM_THING) {
            parse_replace(parse, i, (Item){ ITEM_OF });
            return item->formula;
        }
    }
    for (guint i = operand + 1;
         i < parse->count && !item_is(parse->items[i], ITEM_BY, ITEM_STOP, ITEM_MEASURE); i++) {
        guint noun = find_operand(parse, i + 1);
        const Item *item = parse_item(parse, noun);
        gboolean is_unit =
            item->kind == ITEM_THING || (item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_GRAIN);
        /* "The median spend of customers" is of what each spent. */
        gboolean is_owner = i == operand + 1 && item_is(parse->items[i], ITEM_OF, ITEM_IN) &&
                            item->kind == ITEM_THING && table_holds_buyers(item->table);
        if (!is_unit || !(is_owner || parse->items[i]->kind == ITEM_PER ||
                          ((item_is(parse->items[i], ITEM_DO, ITEM_EACH) ||
                            (parse->items[i]->kind == ITEM_IN &&
                             utterance_has(parse->utterance, item->start - 1, "a|an"))) &&
                           !item->is_plural)))
            continue;
        Item mention = *item;
        mention.argument = THING_COUNTED;
        parse_replace(parse, i, (Item){ ITEM_OF });
        if (item->kind == ITEM_THING)
            parse_replace(parse, noun, mention);
        else
            parse_remove(parse, noun);
        return item->formula;
    }
    return NULL;
}

/* "Order value" names the rows that its average is over. */
static const Formula *
unit_in_name(Parse *parse, const Item *measure)
{
    if (measure->mention == NULL)
        return NULL;
    List mentions = mentions_of_names(
        parse->context->registry,
        utterance_read(parse->arena, utterance_excerpt(parse->utterance, measure->start, measure->end)));
    FOR_EACH (const Mention, mention, &mentions) {
        if (mention->kind == MENTION_TABLE && mention->cost == 0 && measure->end > measure->start + 1)
            return formula_row(parse->arena, (Entity){ mention->table });
    }
    return NULL;
}

/* "Average orders per customer", "median order value". */
static gboolean
aggregate_of_measure(Match *match, const Item *word, guint at, Item measure)
{
    Parse *parse = match->parse;
    const Formula *term = measure.formula;
    if (word->argument == OP_SUM ||
        (word->argument == OP_AVERAGE && term->op == OP_TERM && !measure_is_additive(parse->context, term)))
        return measure_finish(match, at, measure);
    measure.over = take_unit_of_average(parse, match->start,
                                        at + (parse_item(parse, at + 1)->argument == THING_COUNTED));
    measure.over = measure.over != NULL ? measure.over : unit_in_name(parse, parse_item(parse, at));
    parse->cost++;
    measure.argument = word->argument;
    measure.count = word->count;
    return measure.over != NULL && measure_finish(match, at, measure);
}

/* Amounts in several currencies stay text. Their total cannot be had, and is not their number. */
static gboolean
has_money_as_text(const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if (column->type == TYPE_TEXT && name_ends_in(column->name, MONEY_WORDS))
            return name_ends_in(table->name, MONEY_TABLES "|" MONEY_WORDS);
    }
    return FALSE;
}

static gboolean
aggregate_of_thing(Match *match, const Item *word, guint at)
{
    Parse *parse = match->parse;
    const Item *thing = parse_item(parse, at);
    if (word->argument == OP_SUM) {
        /* "Total invoices" are their number, but "the total of invoices" and "total overdue" are not. */
        gboolean says_sum = thing->is_implied || item_says(parse, word, "of|sum|up") ||
                            parse_item(parse, match->at)->kind == ITEM_OF;
        gboolean is_money = thing->kind == ITEM_EVENT || thing_is_money(parse, thing) ||
                            table_means_money(parse->context->registry, thing->table) ||
                            (says_sum && table_amount_column(parse->context->registry, thing->table) != NULL);
        const Formula *sum = thing->argument == EVENT_SELLS && thing->kind == ITEM_EVENT ? thing->formula
                             : is_money ? money_of(parse, thing)
                                        : NULL;
        /* The "total paid on claims" is not their number. */
        const Item *verb = parse_item(parse, at - 1);
        gboolean is_paid = verb->is_verb && verb->table != NULL && verb->table != thing->table &&
                           table_holds_money(verb->table);
        if (sum == NULL && thing->kind == ITEM_THING && (is_paid || has_money_as_text(thing->table)))
            return FALSE;
        return measure_finish(
            match, at,
            measure_item(parse, sum != NULL || thing->kind == ITEM_EVENT ? sum : count_of_thing(parse, thing),
                         NULL));
    }
    if (thing->kind == ITEM_EVENT || thing->is_plural) {
        const Formula *each =
            thing->kind == ITEM_EVENT ? money_of(parse, thing) : count_of_thing(parse, thing);
        return each != NULL && aggregate_of_measure(match, word, at, measure_item(parse, each, NULL));
    }
    const Formula *value = table_column_with_role(thing->table, ROLE_LABEL) == NULL ||
                                   table_is_event(parse->context, thing->table)
                               ? money_of_row(parse->context, thing->formula->entity)
                               : NULL;
    return value != NULL &&
           measure_finish(match, at, measure_item(parse, aggregate_of(parse, word, value), NULL));
}

static gboolean
aggregate_of_value(Match *match, const Item *word, guint at, const Formula *value, const Item *owner)
{
    Parse *parse = match->parse;
    gboolean is_extreme = word->argument == OP_MINIMUM || word->argument == OP_MAXIMUM;
    if (!formula_is_quantity(parse->context, value) &&
        !(is_extreme && formula_is_time(parse->context, value)))
        return FALSE;
    /* The "total discount" is no sum of percentages. */
    const Mention *said = parse_item(parse, at)->mention;
    if (word->argument == OP_SUM && said != NULL && said->column != NULL && !said->is_whole &&
        name_ends_in(said->column->name, "pct|percent|percentage|rate"))
        return FALSE;
    const Item *whole = parse_item(parse, at + 2 + (parse_item(parse, at + 2)->kind == ITEM_CONDITION));
    /* "Average quantity per order" is of each order's total. */
    if (word->argument == OP_AVERAGE && parse_item(parse, at + 1)->kind == ITEM_PER &&
        whole->kind == ITEM_THING && value->op == OP_COLUMN && whole->table != value->column->table &&
        (table_is_event(parse->context, whole->table) || parse_item(parse, at + 3)->kind == ITEM_BY ||
         (parse_item(parse, at + 3)->kind == ITEM_COMMA && parse_item(parse, at + 4)->is_series)) &&
        formula_adds_up(value))
        return aggregate_of_measure(
            match, word, at,
            measure_item(parse, formula_aggregate(parse->arena, OP_SUM, value->column->table, value), NULL));
    Item measure = measure_item(parse, aggregate_of(parse, word, value), owner);
    /* "The total price of the copies" has a film's price once for each of its copies. */
    const Item *copies = parse_item(parse, at + 2);
    if (word->argument == OP_SUM && value->op == OP_COLUMN && parse_item(parse, at + 1)->kind == ITEM_OF &&
        copies->kind == ITEM_THING && copies->table != measure.table &&
        column_is_called(value->column, "price|cost|value|weight") &&
        path_leads_to_one(parse->context, copies->table, measure.table)) {
        if (table_quantity_called(parse->context->registry, copies->table, "quantity|qty") != NULL)
            return FALSE;
        measure = measure_item(parse, formula_aggregate(parse->arena, OP_SUM, copies->table, value), NULL);
    }
    /* The average price per product is just the average price. */
    guint noun = at + 2 + (parse_item(parse, at + 2)->kind == ITEM_CONDITION);
    const Item *unit = parse_item(parse, noun);
    if (parse_item(parse, at + 1)->kind == ITEM_PER && unit->kind == ITEM_THING &&
        unit->table == measure.table && word->argument != OP_SUM) {
        Item counted = *unit;
        counted.argument = THING_COUNTED;
        parse_replace(parse, at + 1, (Item){ ITEM_OF });
        parse_replace(parse, noun, counted);
    }
    return measure_finish(match, at, measure);
}

gboolean
aggregate_word(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_AGGREGATE);
    if (word == NULL || word->argument == OP_COUNT)
        return FALSE;
    guint at = find_operand(parse, match->at);
    const Item *operand = parse_item(parse, at);
    if (operand->kind == ITEM_THING && parse_item(parse, at + 1)->kind == ITEM_MEASURE && !operand->is_plural)
        operand = parse_item(parse, ++at);
    if (operand->kind == ITEM_MONEY ||
        (operand->kind == ITEM_THING && parse_item(parse, at + 1)->kind == ITEM_MONEY)) {
        const Item *owner = money_owner(parse, at += operand->kind == ITEM_THING);
        const Formula *value = owner != NULL ? money_of_row(parse->context, (Entity){ owner->table }) : NULL;
        return value != NULL && aggregate_of_value(match, word, at, value, NULL);
    }
    if (operand->kind == ITEM_ATTRIBUTE)
        return aggregate_of_value(match, word, at, operand->formula, operand->owner);
    if (operand->kind == ITEM_MEASURE && operand->is_implied)
        return aggregate_of_value(match, word, at, formula_arg(operand->formula, 0), operand->owner);
    if (operand->kind == ITEM_MEASURE)
        return operand->formula != NULL && operand->over == NULL &&
               aggregate_of_measure(match, word, at, *operand);
    return item_is(operand, ITEM_THING, ITEM_EVENT) &&
           (operand->kind == ITEM_EVENT || operand->argument != THING_COUNTED) &&
           aggregate_of_thing(match, word, at);
}

/* "The minimum and maximum price". */
gboolean
shared_operand(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_AGGREGATE);
    Match ahead = *match;
    if (word == NULL || word->argument == OP_COUNT || match_take(&ahead, ITEM_AND, ITEM_COMMA) == NULL)
        return FALSE;
    match_skip(&ahead, ITEM_AND);
    const Item *next = match_take(&ahead, ITEM_MEASURE);
    if (next == NULL || next->formula == NULL || next->formula->op < OP_SUM ||
        next->formula->op > OP_PERCENTILE || next->over != NULL || next->is_implied)
        return FALSE;
    Item measure = measure_item(parse, aggregate_of(parse, word, formula_arg(next->formula, 0)), next->owner);
    return measure.formula != NULL && match_emit(match, measure);
}

/* "The average height and weight". */
gboolean
shared_aggregate(Match *match)
{
    Parse *parse = match->parse;
    const Item *first = match_take(match, ITEM_MEASURE);
    if (first == NULL || first->formula == NULL || first->formula->op < OP_COUNT_DISTINCT ||
        first->formula->op > OP_PERCENTILE || first->is_implied ||
        match_take(match, ITEM_AND, ITEM_COMMA) == NULL)
        return FALSE;
    if (match_before(match, 1)->kind == ITEM_AND && match_before(match, 2)->kind == ITEM_AGGREGATE)
        return FALSE;
    match_skip(match, ITEM_AND);
    const Item *next = match_next(match);
    if (next->kind != ITEM_ATTRIBUTE ||
        !(first->formula->op == OP_COUNT_DISTINCT ? next->is_plural
                                                  : formula_is_quantity(parse->context, next->formula)) ||
        !utterance_has(parse->utterance, next->start - 1, "and|,|&"))
        return FALSE;
    Item measure = measure_item(
        parse,
        aggregate_of(parse, &(Item){ .argument = first->formula->op, .count = first->formula->count },
                     next->formula),
        next->owner);
    measure.start = next->start;
    measure.end = next->end;
    return measure.formula != NULL && parse_replace(parse, match->at, measure);
}

/* "… on average" is said of the quantity that the question asks for, wherever that stands. */
gboolean
distant_operand(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_AGGREGATE);
    if (word == NULL || word->argument == OP_COUNT ||
        item_is(match_before(match, 1), ITEM_COMPARE, ITEM_THAN) || word->is_implied)
        return FALSE;
    for (guint i = 0; i < parse->count &&
                      !(word->argument == OP_SUM && item_is(match_next(match), ITEM_EVENT, ITEM_THING));
         i++) {
        const Item *item = parse->items[i];
        gboolean is_counted = item->kind == ITEM_AGGREGATE && item->argument == OP_COUNT;
        if (item->kind == ITEM_MEASURE && item->formula != NULL && (int)item->formula->op == word->argument)
            return match_drop(match);
        if (!is_counted && !item_is(item, ITEM_HOW_MUCH, ITEM_MEASURE) &&
            !(item->kind == ITEM_ATTRIBUTE && formula_is_quantity(parse->context, item->formula)))
            continue;
        Item moved = *word;
        moved.is_implied = TRUE;
        match_drop(match);
        parse_insert(parse, i - (i > match->start), moved);
        if (i > match->start)
            aggregate_word(&(Match){ parse, i - 1, i - 1 });
        return TRUE;
    }
    return word->argument == OP_SUM && match_emit(match, (Item){ ITEM_MONEY, parse->before != NULL });
}
