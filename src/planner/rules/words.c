/* Drops words that say nothing, and settles small ones by their neighbours. */
#include "english/words.h"
#include "base/array.h"
#include "english/names.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"

static gboolean
has_past_rows(const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        if (name_has_word(column->name, "left|ended|end|terminated|termination|cancelled|canceled|closed|"
                                        "active|status|discontinued|sold"))
            return TRUE;
    }
    return FALSE;
}

/* Whether some of the rows in hand are past, and the question does not say how to tell. */
static gboolean
may_have_ended(const Match *match)
{
    const Parse *parse = match->parse;
    const Item *thing =
        match_next(match)->kind == ITEM_THING ? match_next(match) : parse_find(parse, ITEM_THING);
    const Item *state = parse_find(parse, ITEM_CONDITION);
    const Item *value = parse_find(parse, ITEM_ATTRIBUTE);
    if ((state != NULL && state->time == NULL &&
         (thing == NULL || !item_is_value(state) || state->table == thing->table)) ||
        parse_find(parse, ITEM_NOT) != NULL || parse_find(parse, ITEM_MEASURE) != NULL)
        return FALSE;
    if (value != NULL && !value->is_verb)
        return table_is_event(parse->context, value->table) && has_past_rows(value->table) &&
               formula_is_quantity(parse->context, value->formula);
    return thing != NULL && has_past_rows(thing->table);
}

/* The condition that people have not left, where a date says that they have; or NULL. */
static const Formula *
has_not_left(Parse *parse, const Item *people)
{
    if (people->kind != ITEM_THING || !table_holds_people(people->table))
        return NULL;
    FOR_EACH (const Column, column, people->table->columns) {
        const Formula *date = formula_column(parse->arena, column);
        if (column->nullable &&
            name_has_word(column->name, "left|leaving|terminated|termination|departed|removed|deactivated") &&
            formula_is_time(parse->context, date))
            return formula_op(parse->arena, OP_MISSING, date, NULL);
    }
    return NULL;
}

static gboolean
current_staff(Match *match)
{
    const Formula *present = item_says(match->parse, match_take(match, ITEM_FILLER), "current")
                                 ? has_not_left(match->parse, match_next(match))
                                 : NULL;
    return present != NULL && match_emit(match, condition_item(match->parse, present, NULL));
}

/* The staff that "we have" are not those who have left. */
static gboolean
present_staff(Match *match)
{
    Parse *parse = match->parse;
    const Item *staff = match_before(match, 1);
    const Item *word = match_take(match, ITEM_FILLER);
    if (!item_says(parse, word, "have|got") || staff->kind != ITEM_THING ||
        !table_holds_people(staff->table) || table_holds_buyers(staff->table) ||
        parse_find(parse, ITEM_AGGREGATE) == NULL)
        return FALSE;
    for (guint i = 0; i < parse->count; i++) {
        const Item *item = parse->items[i];
        if (item_is(item, ITEM_PERIOD, ITEM_UNIT, ITEM_NOT, ITEM_ALL_ROWS, ITEM_MEASURE, ITEM_EVENT) ||
            (item->kind == ITEM_FILLER && item != word &&
             !item_says(parse, item, "now|currently|moment|please")) ||
            (item->kind == ITEM_CONDITION &&
             (!item_is_value(item) || column_is_called(item_column(item), "status"))) ||
            (item->kind == ITEM_ATTRIBUTE &&
             (formula_is_time(parse->context, item->formula) ||
              (item_column(item) != NULL && column_is_called(item_column(item), "status")))))
            return FALSE;
    }
    const Formula *present = has_not_left(parse, staff);
    return present != NULL && match_emit(match, condition_item(parse, present, NULL));
}

static gboolean
has_two_periods(const Parse *parse)
{
    guint count = 0;
    for (guint i = 0; i < parse->count; i++)
        count += parse->items[i]->kind == ITEM_PERIOD;
    return count == 2;
}

/* "A week" is one week. */
static gboolean
small_word(Match *match)
{
    const Item *word = match_take(match, ITEM_FILLER, ITEM_THE, ITEM_SOME);
    if (word == NULL)
        return FALSE;
    if ((item_says(match->parse, word, "current|currently|still|now|moment|rn|atm") && word->start > 0 &&
         match->parse->before == NULL && may_have_ended(match)) ||
        (item_says(match->parse, word, "current") && word->start == 0 && may_have_ended(match)) ||
        (item_says(match->parse, word, "on") && !item_is(match_next(match), ITEM_ATTRIBUTE, ITEM_MEASURE)) ||
        (item_says(match->parse, word, "value") && match_before(match, 1)->kind == ITEM_ATTRIBUTE &&
         match_before(match, 1)->formula->op == OP_COLUMN &&
         column_is_called(match_before(match, 1)->formula->column, "quantity|stock|unit")) ||
        (item_says(match->parse, word, "again") && !has_two_periods(match->parse)))
        return FALSE;
    if (word->kind != ITEM_SOME || match_next(match)->kind != ITEM_UNIT)
        return match_drop(match);
    gboolean is_rate = item_is(match_before(match, 1), ITEM_THING, ITEM_MEASURE, ITEM_EVENT, ITEM_VERB);
    return match_emit(match, (Item){ is_rate ? ITEM_PER : ITEM_NUMBER, .number.text = "1" });
}

static gboolean
possessive(Match *match)
{
    /* With no noun and no question before it, nobody is the owner. */
    if (match_take(match, ITEM_THEIR) == NULL ||
        (match->parse->before == NULL && !match->parse->is_definition &&
         find_before(match, ITEM_THING, ITEM_ATTRIBUTE, ITEM_CONDITION, ITEM_MEASURE, ITEM_WHO, ITEM_EVENT,
                     ITEM_UNIT, ITEM_NEW) == NULL))
        return FALSE;
    match_skip(match, ITEM_FILLER);
    for (guint at = match->at; item_is(parse_item(match->parse, at), ITEM_PERIOD, ITEM_CONDITION) &&
                               parse_item(match->parse, at + 1)->kind == ITEM_THING;
         at++) {
        Item noun = *match->parse->items[at + 1];
        noun.is_owned = TRUE;
        parse_replace(match->parse, at + 1, noun);
    }
    Item owned = *match_next(match);
    owned.is_owned = TRUE;
    return owned.kind != ITEM_END && parse_replace(match->parse, match->at, owned) && match_drop(match);
}

static gboolean
closing_mark(Match *match)
{
    const Item *mark = match_take(match, ITEM_STOP, ITEM_COMMA);
    match_skip(match, ITEM_FILLER);
    return mark != NULL &&
           (match->start == 0 || item_is(match_next(match), ITEM_STOP) ||
            match_next(match)->kind == ITEM_END) &&
           match_drop(match);
}

/* "Late orders" is a condition and a thing. */
static gboolean
term_with_noun(Match *match)
{
    const Item *term = match_take(match, ITEM_CONDITION, ITEM_NEW);
    if (term == NULL || term->owner == NULL)
        return FALSE;
    Item alone = *term;
    alone.owner = NULL;
    return parse_replace(match->parse, match->start, alone) &&
           parse_insert(match->parse, match->at, *term->owner);
}

static gboolean
term_with_restriction(Match *match)
{
    const Item *term = match_take(match, ITEM_ATTRIBUTE);
    if (term == NULL || term->only_for == NULL)
        return FALSE;
    Item alone = *term;
    alone.only_for = NULL;

    return parse_replace(match->parse, match->start, alone) &&
           parse_insert(match->parse, match->parse->count, (Item){ ITEM_COMMA, 0, term->start, term->end }) &&
           parse_insert(match->parse, match->parse->count,
                        (Item){ ITEM_CONDITION, 0, term->start, term->end, .formula = term->only_for,
                                .table = formula_table(match->parse->context, term->only_for) });
}

/* A question that starts with "whose" asks who. */
static gboolean
whose(Match *match)
{
    const Item *word = match->start == 0 ? match_take(match, ITEM_WITH) : NULL;
    return word != NULL && item_says(match->parse, word, "whose") &&
           parse_insert(match->parse, 0, (Item){ ITEM_WHO, 0, word->start, word->end });
}

/* "Each of the two stores" are just the stores. */
static gboolean
number_of_all(Match *match)
{
    const Item *number = match_take(match, ITEM_NUMBER);
    return number != NULL && utterance_has(match->parse->utterance, number->start - 1, "the|our") &&
           match_next(match)->kind == ITEM_THING && item_is(match_before(match, 1), ITEM_EACH, ITEM_PER) &&
           match_drop(match);
}

/* "By rating rather than genre" swaps one for the other, and "all time" drops the period. */
static gboolean
swap_words(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = parse->before != NULL ? match_take(match, ITEM_INSTEAD, ITEM_FILLER) : NULL;
    if (word != NULL && word->kind == ITEM_FILLER)
        return utterance_has(parse->utterance, word->start, "all|ever|lifetime") &&
               item_says(parse, word, "time|years|ever|lifetime") &&
               parse->before->period.kind != PERIOD_NONE && parse_find(parse, ITEM_MEASURE) == NULL &&
               parse_find(parse, ITEM_THING) == NULL && match_emit(match, (Item){ ITEM_PERIOD }) &&
               parse_insert(parse, match->start + 1, (Item){ ITEM_STOP, 0, word->start, word->end }) &&
               parse_insert(parse, match->start, (Item){ ITEM_REMOVE, 0, word->start, word->end });
    if (word == NULL || !item_says(parse, word, "rather|instead") ||
        match_take(match, ITEM_THAN, ITEM_OF) == NULL || match->start == 0)
        return FALSE;
    match_take(match, ITEM_BY, ITEM_PER);
    return match_take(match, ITEM_THING, ITEM_ATTRIBUTE, ITEM_MEASURE, ITEM_CONDITION, ITEM_UNIT,
                      ITEM_PERIOD) != NULL &&
           match_emit(match, *word);
}

/* A "bestseller" is a best seller. */
static gboolean
bestseller(Match *match)
{
    const Item *word = match_take(match, ITEM_EVENT);
    return item_says(match->parse, word, "bestseller|bestsellers") &&
           match_before(match, 1)->kind != ITEM_RANK &&
           parse_insert(match->parse, match->start,
                        (Item){ ITEM_RANK, RANK_TOP, word->start, word->end, .descending = TRUE });
}

/* In "accounts that order most often", the noun is a verb. */
static gboolean
noun_as_verb(Match *match)
{
    const Item *noun = match_take(match, ITEM_THING);
    if (noun == NULL || noun->is_plural || noun->mention == NULL || noun->mention->kind != MENTION_TABLE ||
        !table_is_event(match->parse->context, noun->table) ||
        !utterance_has(match->parse->utterance, noun->start - 1, "that|who") ||
        match_before(match, 2)->kind != ITEM_THING)
        return FALSE;
    return match_emit(match, (Item){ ITEM_EVENT, EVENT_PLAIN, .table = noun->table, .mention = noun->mention,
                                     .is_verb = TRUE });
}

/* "May next to June". */
static gboolean
side_by_side(Match *match)
{
    return item_says(match->parse, match_take(match, ITEM_ALSO), "to|alongside") &&
           match_before(match, 1)->kind == ITEM_PERIOD &&
           item_is(parse_item(match->parse, match->at + (match_next(match)->kind == ITEM_THE)), ITEM_PERIOD,
                   ITEM_EARLIER) &&
           match_emit(match, (Item){ ITEM_VERSUS });
}

/* Where nothing is counted or ranked, "the name of every student" makes no groups. */
static gboolean
every_row(Match *match)
{
    const Parse *parse = match->parse;
    gboolean follows_column =
        match_before(match, 1)->kind == ITEM_OF && match_before(match, 2)->kind == ITEM_ATTRIBUTE;
    gboolean leads = (match->start == 0 || item_is(match_before(match, 1), ITEM_ASK, ITEM_FILLER)) &&
                     parse_find(parse, ITEM_AGGREGATE) == NULL && parse_find(parse, ITEM_RANK) == NULL &&
                     parse_find(parse, ITEM_MEASURE) == NULL && parse_find(parse, ITEM_OWNS) == NULL;
    return match_take(match, ITEM_EACH) != NULL && (follows_column || leads) &&
           (item_says(parse, parse->items[match->start], "every") ||
            (parse_find(parse, ITEM_AGGREGATE) == NULL && find_before(match, ITEM_RANK) == NULL &&
             parse_find(parse, ITEM_MEASURE) == NULL && match_next(match)->kind == ITEM_THING &&
             match_next(match)->table == match_before(match, 2)->table)) &&
           match_drop(match);
}

/* "After Spain, which country sells most?" leaves Spain out. */
static gboolean
after_the_best(Match *match)
{
    const Item *word = match->start == 0 ? match_take(match, ITEM_SIDE) : NULL;
    return item_says(match->parse, word, "after") && item_is_value(match_next(match)) &&
           !match_next(match)->is_verb && parse_item(match->parse, match->at + 1)->kind == ITEM_COMMA &&
           parse_find(match->parse, ITEM_RANK) != NULL && match_emit(match, (Item){ ITEM_NOT });
}

/* "Rank the top 3" says it twice, and so does "rank by units" after a ranking. */
static gboolean
rank_the_best(Match *match)
{
    const Parse *parse = match->parse;
    const Item *word = match->start == 0 ? match_take(match, ITEM_SORT) : NULL;
    const Item *next = parse_item(parse, match->at + item_is(match_next(match), ITEM_THE));
    gboolean reranks = parse->before != NULL && parse->before->limit > 0 && parse->before->table == NULL &&
                       next->kind == ITEM_BY;
    return item_says(parse, word, "rank") && (next->kind == ITEM_RANK || reranks) && match_drop(match);
}

/* "The most performed procedures" are the commonest. */
static gboolean
most_done(Match *match)
{
    const Item *rank = match_take(match, ITEM_RANK);
    const Item *verb = rank != NULL && rank->argument == RANK_MOST ? match_take(match, ITEM_VERB) : NULL;
    if (verb == NULL || !word_is_participle(utterance_word(match->parse->utterance, verb->start)) ||
        item_says(match->parse, verb, "paid|earned|earning|charged") ||
        !item_is(match_next(match), ITEM_THING, ITEM_ATTRIBUTE))
        return FALSE;
    Item common = *rank;
    common.argument = RANK_COMMON;
    return match_emit(match, common);
}

/* "… with the reason for each" shows each one's. */
static gboolean
of_each_one(Match *match)
{
    const Item *column = match_take(match, ITEM_ATTRIBUTE);
    if (column == NULL || match_take(match, ITEM_IN, ITEM_OF) == NULL ||
        match_take(match, ITEM_EACH) == NULL ||
        (match_next(match)->kind != ITEM_END && match_next(match)->kind != ITEM_STOP) ||
        match_before(match, 1)->kind != ITEM_WITH)
        return FALSE;
    Item owned = *column;
    owned.is_owned = TRUE;
    return match_emit(match, owned);
}

/* "Min/max/avg". */
static gboolean
slash_in_list(Match *match)
{
    const Item *slash = match_take(match, ITEM_OR, ITEM_PER);
    return item_says(match->parse, slash, "/") &&
           item_is(match_before(match, 1), ITEM_RANK, ITEM_AGGREGATE) &&
           item_is(match_next(match), ITEM_RANK, ITEM_AGGREGATE) && match_emit(match, (Item){ ITEM_COMMA });
}

/* "What did it cost" asks how much. */
static gboolean
what_it_cost(Match *match)
{
    const Item *word =
        match->start == 0 || match_before(match, 1)->kind == ITEM_AND ? match_take(match, ITEM_ASK) : NULL;
    for (guint i = match->at; item_says(match->parse, word, "what") &&
                              item_is(match_next(match), ITEM_DO, ITEM_WITH) && i < match->parse->count;
         i++) {
        const Item *verb = match->parse->items[i];
        if (item_says(match->parse, verb, "cost|spend|spent") ||
            (verb->kind == ITEM_EVENT && verb->argument == EVENT_EARNS) ||
            ((verb->kind == ITEM_EVENT || verb->is_verb) && verb->table != NULL &&
             verb->kind != ITEM_ATTRIBUTE && table_holds_money(verb->table) &&
             !(verb->kind == ITEM_EVENT && verb->argument == EVENT_BUYS)) ||
            (verb->kind == ITEM_THING && !verb->is_plural && table_holds_money(verb->table) &&
             item_says(match->parse, verb, "bill|invoice")))
            return match_emit(match, (Item){ ITEM_HOW_MUCH });
    }
    return FALSE;
}

/* "Going by the ship date", or by one date for each measure. */
static gboolean
going_by(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_GOING_BY);
    if (word == NULL || word->formula != NULL)
        return FALSE;
    match_take(match, ITEM_THE);
    const Item *owner = match_take(match, ITEM_THING);
    const Item *date = match_take(match, ITEM_ATTRIBUTE);
    if (date == NULL || !formula_is_time(parse->context, date->formula) ||
        (owner != NULL && owner->table != date->table))
        return FALSE;
    match_emit(match, (Item){ ITEM_GOING_BY, .formula = date->formula });
    const Item *joint = parse_item(parse, match->start + 1);
    return joint->kind != ITEM_AND ||
           parse_replace(parse, match->start + 1, (Item){ ITEM_GOING_BY, 0, joint->start, joint->end });
}

Rule *const word_rules[] = { noun_as_verb,
                             side_by_side,
                             whose,
                             number_of_all,
                             swap_words,
                             bestseller,
                             what_it_cost,
                             going_by,
                             every_row,
                             after_the_best,
                             rank_the_best,
                             most_done,
                             of_each_one,
                             slash_in_list,
                             current_staff,
                             present_staff,
                             small_word,
                             possessive,
                             closing_mark,
                             term_with_noun,
                             term_with_restriction,
                             NULL };
