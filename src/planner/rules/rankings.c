/* Joins superlatives with how many rows they keep, and with what they rank by. */
#include "english/names.h"
#include "planner/business.h"
#include "planner/rules/rules.h"

/* Where the number of "the ten PG-13 films that earned the most" stands, or -1. */
static int
find_count(const Parse *parse, guint rank)
{
    if (parse_item(parse, rank + 1)->kind == ITEM_NUMBER)
        return (int)rank + 1;
    for (guint i = rank; i-- > 0;) {
        if (parse->items[i]->kind == ITEM_NUMBER)
            return (int)i;
    }
    return -1;
}

static gboolean
how_many_ranked(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_RANK);
    int place = word != NULL && word->count == 0 ? find_count(parse, match->start) : -1;
    const Number *number = place >= 0 ? &parse->items[place]->number : NULL;
    if (number == NULL || number_as_int(number) < 1)
        return FALSE;
    Item rank = *word;
    rank.count = number->is_ordinal ? 1 : number_as_int(number);
    rank.offset = number->is_ordinal ? number_as_int(number) - 1 : 0;
    parse_replace(parse, match->start, rank);
    return parse_remove(parse, place);
}

/* "The top 3 best selling" has one ranking, and "the 3 products with the top sales" too. */
static gboolean
second_superlative(Match *match)
{
    Parse *parse = match->parse;
    const Item *top = match_take(match, ITEM_RANK);
    for (guint i = match->at; top != NULL && top->argument == RANK_TOP && top->formula == NULL &&
                              item_says(parse, top, "top|bottom") && i < parse->count;
         i++) {
        if (parse->items[i]->kind != ITEM_RANK)
            continue;
        Item rank = *parse->items[i];
        rank.count = top->count != 0 ? top->count : rank.count;
        return parse_replace(parse, i, rank) && match_drop(match);
    }
    return FALSE;
}

/* Things sell in units; people buy and sell in money. */
const Formula *
event_measure(Parse *parse, const Item *event)
{
    const char *remark = NULL;
    const Item *thing = parse_find(parse, ITEM_THING);
    const Item *rank = parse_find(parse, ITEM_RANK);
    if (event->argument == EVENT_PLAIN && table_holds_money(event->table) &&
        (rank == NULL || rank->argument != RANK_COMMON) &&
        money_measure(parse->context, event->table) != NULL)
        return money_term(parse->context, event->table) != NULL ? money_term(parse->context, event->table)
                                                                : money_measure(parse->context, event->table);
    if (event->argument == EVENT_PLAIN)
        return formula_aggregate(parse->arena, OP_COUNT, event->table, NULL);
    const Item *value = parse_find(parse, ITEM_ATTRIBUTE);
    gboolean is_of_people = thing != NULL ? table_holds_people(thing->table)
                                          : value != NULL && item_column(value) != NULL &&
                                                column_names_people(item_column(value));
    const Formula *revenue = (event->formula == NULL && event->argument != EVENT_SELLS) ||
                                     (is_of_people && event->argument != EVENT_EARNS)
                                 ? revenue_measure(parse->context, &remark)
                                 : NULL;
    parse_remark(parse, remark);
    return revenue != NULL && !item_says(parse, event, "back") ? revenue
           : event->formula != NULL                            ? event->formula
                                    : formula_aggregate(parse->arena, OP_COUNT, event->table, NULL);
}

static gboolean
rank_by(Match *match, const Item *word, const Formula *by, const Item *owner)
{
    Item rank = *word;
    rank.formula = by;
    rank.owner = owner;
    rank.table = formula_table(match->parse->context, by);
    return by != NULL && match_emit(match, rank);
}

/* "The highest price", "the most revenue", "best selling", "the most late orders". */
static gboolean
ranked_by_what_follows(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_RANK);
    if (word == NULL || word->formula != NULL || word->argument == RANK_COMMON)
        return FALSE;
    /* "The most in tips". */
    if (word->argument == RANK_MOST && match_next(match)->kind == ITEM_IN &&
        item_is(parse_item(parse, match->at + 1), ITEM_ATTRIBUTE, ITEM_MEASURE) &&
        formula_is_quantity(parse->context, parse_item(parse, match->at + 1)->formula) &&
        (parse_item(parse, match->at + 1)->kind == ITEM_MEASURE ||
         formula_adds_up(parse_item(parse, match->at + 1)->formula)))
        match->at++;
    const Item *rows = parse_item(parse, match->at + 1);
    if (word->argument == RANK_MOST && match_next(match)->kind == ITEM_IN && rows->kind == ITEM_THING &&
        rows->is_plural && table_amount_column(parse->context->registry, rows->table) != NULL &&
        table_is_event(parse->context, rows->table)) {
        match->at += 2;
        return rank_by(match, word, money_measure(parse->context, rows->table), NULL);
    }
    const Item *next = match_next(match);
    if (word->argument == RANK_TIME) {
        const Item *event = next->time != NULL ? match_take(match, ITEM_CONDITION)
                            : formula_is_time(parse->context, next->formula)
                                ? match_take(match, ITEM_ATTRIBUTE)
                                : NULL;
        return event != NULL &&
               rank_by(match, word, event->time != NULL ? event->time : event->formula, NULL);
    }
    if (next->kind == ITEM_MEASURE && next->formula != NULL && next->over == NULL)
        return rank_by(match, word, match_take(match, ITEM_MEASURE)->formula, next);
    if (next->kind == ITEM_ATTRIBUTE &&
        (formula_is_quantity(parse->context, next->formula) ||
         (word->argument == RANK_EXTREME && ranks_time(parse, word, next->formula))))
        return rank_by(match, word, match_take(match, ITEM_ATTRIBUTE)->formula, next);
    const Formula *selling =
        next->kind == ITEM_EVENT && next->argument == EVENT_SELLS && word->argument == RANK_TOP
            ? selling_measure(parse->context)
            : NULL;
    const Formula *revenue = revenue_measure(parse->context, NULL);
    if (selling == NULL && next->kind == ITEM_EVENT && next->argument == EVENT_SELLS &&
        next->formula == NULL && word->argument == RANK_TOP && revenue != NULL && revenue->op == OP_TERM)
        selling = revenue;
    if (selling == NULL && word->argument == RANK_TOP && item_says(parse, next, "seller|sellers") &&
        next->kind == ITEM_EVENT)
        selling = stated_measure(parse->context);
    if (selling != NULL)
        return rank_by(match, word, selling, match_take(match, ITEM_EVENT));
    if (next->kind == ITEM_EVENT)
        return rank_by(match, word, event_measure(parse, match_take(match, ITEM_EVENT)), next);
    gboolean is_had = word->argument == RANK_EXTREME && match_before(match, 1)->kind == ITEM_WITH;
    if (word->argument != RANK_MOST && !is_had)
        return FALSE;
    gboolean is_distinct = match_take(match, ITEM_DISTINCT) != NULL;
    if (!is_had && match_next(match)->kind == ITEM_ATTRIBUTE && match_next(match)->is_plural &&
        match_next(match)->table != NULL) {
        next = match_take(match, ITEM_ATTRIBUTE);
        return rank_by(match, word,
                       formula_aggregate(parse->arena, OP_COUNT_DISTINCT, next->table, next->formula), NULL);
    }
    guint at = match->at;
    while (item_is(parse_item(parse, at), ITEM_CONDITION, ITEM_NEW) ||
           (parse_item(parse, at)->kind == ITEM_THING && parse_item(parse, at)->argument == THING_MODIFIER))
        at++;
    Item thing = *parse_item(parse, at);
    if (thing.kind != ITEM_THING || is_distinct ||
        (!thing.is_plural && at > match->at && parse_item(parse, match->at)->is_verb))
        return FALSE;
    /* "With the highest expenses" adds them up. */
    gboolean is_money =
        thing_is_money(parse, &thing) || table_means_money(parse->context->registry, thing.table);
    if (is_had && (!thing.is_plural || !is_money))
        return FALSE;
    thing.argument = THING_COUNTED;
    parse_replace(parse, at, thing);
    return rank_by(match, word,
                   is_had ? money_measure(parse->context, thing.table)
                          : formula_aggregate(parse->arena, OP_COUNT, thing.table, NULL),
                   parse->items[at]);
}

/* "Sold the most", "spent the least", "ordered most often". */
static gboolean
ranked_by_what_precedes(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_RANK);
    if (word == NULL || word->formula != NULL || word->argument == RANK_TIME ||
        item_is(match_next(match), ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION))
        return FALSE;
    guint distance = 1;
    while (item_is(match_before(match, distance), ITEM_IS, ITEM_THEY, ITEM_VERB, ITEM_IN, ITEM_FROM))
        distance++;
    const Item *before = match_before(match, distance);
    const Formula *by =
        before->kind == ITEM_EVENT ? event_measure(parse, before)
        : (before->kind == ITEM_MEASURE && before->over == NULL) ||
                (before->kind == ITEM_ATTRIBUTE && formula_is_quantity(parse->context, before->formula))
            ? before->formula
            : NULL;
    if (by == NULL || !rank_by(match, word, by, before))
        return FALSE;
    return parse_remove(parse, match->start - distance);
}

Rule *const ranking_rules[] = { how_many_ranked,        second_superlative,      ranked_figures,
                                ranked_by_what_follows, ranked_by_what_precedes, NULL };
