/* Drops words that say nothing, and joins nouns with the words that name or qualify them. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/words.h"
#include "link/lexicon.h"
#include "planner/meanings.h"
#include "planner/rules/rules.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

/* Whether some rows of the thing in hand are past, and the question does not say how to tell. */
static gboolean
may_have_ended(const Parse *parse)
{
    const Item *thing = parse_find(parse, ITEM_THING);
    if (thing == NULL || parse_find(parse, ITEM_CONDITION) != NULL || parse_find(parse, ITEM_NOT) != NULL ||
        parse_find(parse, ITEM_MEASURE) != NULL)
        return FALSE;
    FOR_EACH (const Column, column, thing->table->columns) {
        if (name_has_word(column->name,
                          "left|ended|end|terminated|termination|cancelled|canceled|closed|active|status") &&
            parse_find(parse, ITEM_ATTRIBUTE) == NULL)
            return TRUE;
    }
    return FALSE;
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
    if ((item_says(match->parse, word, "current|currently|still") && may_have_ended(match->parse)) ||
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
    if (match_take(match, ITEM_THEIR) == NULL)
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
            (parse_find(parse, ITEM_AGGREGATE) == NULL && parse_find(parse, ITEM_RANK) == NULL &&
             parse_find(parse, ITEM_MEASURE) == NULL && match_next(match)->kind == ITEM_THING &&
             match_next(match)->table == match_before(match, 2)->table)) &&
           match_drop(match);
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
    const Item *word = match->start == 0 ? match_take(match, ITEM_ASK) : NULL;
    for (guint i = match->at; item_says(match->parse, word, "what") &&
                              item_is(match_next(match), ITEM_DO, ITEM_WITH) && i < match->parse->count;
         i++) {
        if (item_says(match->parse, match->parse->items[i], "cost|spend|spent"))
            return match_emit(match, (Item){ ITEM_HOW_MUCH });
    }
    return FALSE;
}

Rule *const word_rules[] = { what_it_cost, every_row,    slash_in_list,  small_word,
                             possessive,   closing_mark, term_with_noun, NULL };

/* "Signups" and "a consumer" are things too, where no noun follows and they are not said of another. */
static gboolean
term_as_noun(Match *match)
{
    const Item *term = match_take(match, ITEM_CONDITION);
    if (term == NULL || term->mention == NULL || term->mention->term == NULL || term->is_implied ||
        term->is_verb)
        return FALSE;
    Item marked = *term;
    marked.is_implied = TRUE;
    parse_replace(match->parse, match->start, marked);
    gboolean is_adjective =
        (item_is(match_next(match), ITEM_THING, ITEM_CONDITION) && !match_next(match)->is_verb) ||
        (match_next(match)->kind == ITEM_SHARE && match_next(match)->argument == SHARE_RATE);
    gboolean is_said_of_another = (item_is(match_before(match, 1), ITEM_IS, ITEM_NOT, ITEM_THING) &&
                                   !(match->start == 1 && term->is_plural)) ||
                                  (!term->is_plural && item_is(match_before(match, 1), ITEM_IN, ITEM_FROM));
    if (!is_adjective && !is_said_of_another) {
        Item thing = { ITEM_THING,
                       0,
                       term->start,
                       term->end,
                       .formula = formula_row(match->parse->arena, (Entity){ term->table }),
                       .table = term->table,
                       .is_plural = term->is_plural,
                       .is_implied = TRUE };
        parse_insert(match->parse, match->at, thing);
    }
    return TRUE;
}

/* "Cats" are pets whose species is that. */
static gboolean
value_as_noun(Match *match)
{
    Parse *parse = match->parse;
    const Item *value = match_take(match, ITEM_CONDITION);
    if (value == NULL || value->mention == NULL || value->mention->kind != MENTION_VALUE || value->is_verb ||
        value->has_noun ||
        ((value->mention->column->roles & ROLE_LABEL) &&
         (match_before(match, 1)->kind != ITEM_AGGREGATE || value->mention->cost == 0)) ||
        column_own_key(value->mention->column) != NULL)
        return FALSE;
    guint distance = 1;
    while (item_is(match_before(match, distance), ITEM_CONDITION, ITEM_DISTINCT) ||
           (item_is(match_before(match, distance), ITEM_AND, ITEM_OR, ITEM_VERSUS) &&
            match_before(match, distance + 1)->kind == ITEM_CONDITION))
        distance++;
    const Item *before = match_before(match, distance);
    gboolean wants_noun =
        item_is(before, ITEM_RANK, ITEM_WHICH, ITEM_NEW) ||
        (value->is_plural &&
         ((before->kind == ITEM_AGGREGATE && before->argument == OP_COUNT) || before->kind == ITEM_ASK ||
          before->is_series || (before->kind == ITEM_END && parse->before == NULL) ||
          (before->kind == ITEM_OF && match_before(match, distance + 1)->kind == ITEM_SHARE)));
    gboolean goes_on = item_is(match_next(match), ITEM_THING, ITEM_CONDITION, ITEM_ATTRIBUTE, ITEM_MEASURE,
                               ITEM_SHARE, ITEM_MONEY) ||
                       (item_is(match_next(match), ITEM_AND, ITEM_OR, ITEM_VERSUS, ITEM_COMMA) &&
                        parse_item(parse, match->at + 1)->kind == ITEM_CONDITION);
    if (!wants_noun || (goes_on && !(value->is_plural && match_next(match)->is_verb)))
        return FALSE;
    Item marked = *value;
    marked.has_noun = TRUE;
    Item thing = { ITEM_THING,
                   0,
                   value->start,
                   value->end,
                   .formula = formula_row(parse->arena, (Entity){ value->table }),
                   .table = value->table,
                   .is_plural = value->is_plural,
                   .is_implied = TRUE };
    return parse_replace(parse, match->start, marked) && parse_insert(parse, match->at, thing);
}

/* "Signups" and "deliveries" are the rows that have such a date. */
static gboolean
date_as_noun(Match *match)
{
    Parse *parse = match->parse;
    const Item *date = match_take(match, ITEM_ATTRIBUTE);
    gboolean is_rate = match_next(match)->kind == ITEM_SHARE && match_next(match)->argument == SHARE_RATE;
    if (date == NULL || date->is_verb || date->mention == NULL ||
        !formula_is_time(parse->context, date->formula) || !(date->is_plural || is_rate) ||
        name_has_word(utterance_excerpt(parse->utterance, date->start, date->end),
                      "date|time|day|year|month|timestamp|birthday|deadline") ||
        !profile_of(parse->context->registry, date->formula->column)->may_date_rows)
        return FALSE;
    Item happened = { ITEM_CONDITION,
                      .formula = formula_not(parse->arena,
                                             formula_op(parse->arena, OP_MISSING, date->formula, NULL)),
                      .table = date->table, .time = date->formula };
    Item thing = { ITEM_THING,
                   0,
                   date->start,
                   date->end,
                   .formula = formula_row(parse->arena, (Entity){ date->table }),
                   .table = date->table,
                   .is_plural = TRUE,
                   .is_implied = TRUE };
    match->start -= match_before(match, 1)->kind == ITEM_THING &&
                    match_before(match, 1)->table == date->table && !match_before(match, 1)->is_plural;
    return match_emit(match, happened) && (is_rate || parse_insert(parse, match->start + 1, thing));
}

static gboolean
has_period(const Parse *parse)
{
    for (guint i = 0; i < parse->count; i++) {
        if (item_is(parse->items[i], ITEM_PERIOD, ITEM_UNIT) || parse->items[i]->is_series)
            return TRUE;
    }
    return FALSE;
}

/* "Shipped orders" are in that state now; "orders that we shipped" went through that event. */
static gboolean
state_or_event(Match *match)
{
    Parse *parse = match->parse;
    const Item *state = match_take(match, ITEM_CONDITION);
    if (state == NULL || state->time == NULL || !state->is_implied || state->mention->kind != MENTION_VALUE)
        return FALSE;
    Item item = *state;
    item.is_implied = FALSE;
    if (has_period(parse) || !item_is(match_next(match), ITEM_THING, ITEM_CONDITION, ITEM_OR))
        item = (Item){ ITEM_ATTRIBUTE, .formula = state->time, .table = state->table, .is_verb = TRUE };
    return match_emit(match, item);
}

/* A flag is a condition, unless rows are grouped by it or it is asked for. */
static gboolean
flag(Match *match)
{
    Parse *parse = match->parse;
    const Item *column = match_take(match, ITEM_ATTRIBUTE);
    if (column == NULL || column->formula->op != OP_COLUMN ||
        profile_of(parse->context->registry, column->formula->column)->type != TYPE_BOOLEAN ||
        item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH) || column->is_owned ||
        item_says(parse, column, "status|flag") || column->is_plural)
        return FALSE;
    Match value = *match;
    match_skip(&value, ITEM_IS, ITEM_COMPARE);
    if (item_is(match_next(&value), ITEM_NUMBER, ITEM_TEXT) ||
        (match_next(&value)->mention != NULL &&
         match_next(&value)->mention->column == column->formula->column))
        return FALSE;
    const Formula *test = formula_op(parse->arena, OP_IS_TRUE, column->formula, NULL);
    gboolean is_negated = column->mention != NULL && column->mention->is_negated;
    return match_emit(match,
                      (Item){ ITEM_CONDITION, .formula = is_negated ? formula_not(parse->arena, test) : test,
                              .table = column->table });
}

/* "Unassigned" and "unshipped": the key or the date is missing. */
static gboolean
opposite(Match *match)
{
    const Item *item = match_take(match, ITEM_ATTRIBUTE, ITEM_THING, ITEM_EVENT);
    if (item == NULL || item->mention == NULL || !item->mention->is_negated)
        return FALSE;
    Item plain = *item;
    Mention mention = *item->mention;
    mention.is_negated = FALSE;
    plain.mention = arena_copy(match->parse->arena, &mention);
    if (mention.column == NULL)
        return parse_replace(match->parse, match->start, plain) &&
               parse_insert(match->parse, match->start, (Item){ ITEM_NOT, TRUE, item->start, item->end });
    const Formula *missing = formula_op(match->parse->arena, OP_MISSING,
                                        formula_column(match->parse->arena, mention.column), NULL);
    return match_emit(match, (Item){ ITEM_CONDITION, .formula = missing, .table = mention.column->table });
}

static gboolean
is_value_of(const Item *item, const Column *column)
{
    return item->kind == ITEM_CONDITION && item->mention != NULL && item->mention->kind == MENTION_VALUE &&
           item->mention->column == column;
}

static gboolean
full_name(Match *match)
{
    const Item *first = match_take(match, ITEM_CONDITION);
    const Column *columns[2];
    if (first == NULL || first->table == NULL || match_next(match)->table != first->table ||
        first->formula->op == OP_AND || !table_person_name(first->table, &columns[0], &columns[1]) ||
        !is_value_of(first, columns[0]) || !is_value_of(match_next(match), columns[1]))
        return FALSE;
    Item both = *first;
    both.formula =
        formula_and(match->parse->arena, first->formula, match_take(match, ITEM_CONDITION)->formula);
    match->parse->cost--;
    return match_emit(match, both);
}

/* "Status is open", "the city Lima" and "the open status" say no more than the value does. */
static gboolean
column_and_value(Match *match)
{
    const Item *first = match_take(match, ITEM_ATTRIBUTE, ITEM_CONDITION);
    if (first == NULL)
        return FALSE;
    if (first->kind == ITEM_CONDITION) {
        Match ahead = *match;
        match_take(&ahead, ITEM_IS);
        const Item *column = match_take(&ahead, ITEM_ATTRIBUTE);
        if (column == NULL || !is_value_of(first, column->formula->column) ||
            item_is(match_next(&ahead), ITEM_OF))
            return FALSE;
        *match = ahead;
        return match_emit(match, *first);
    }
    match_skip(match, ITEM_IS, ITEM_THAT, ITEM_NAMED, ITEM_OF, ITEM_IN, ITEM_DO, ITEM_TO, ITEM_BY, ITEM_FROM,
               ITEM_WITH, ITEM_COMMA, ITEM_VERB);
    const Item *equal = match_next(match)->argument == OP_EQUAL ? match_take(match, ITEM_COMPARE) : NULL;
    const Item *negation = equal == NULL ? match_take(match, ITEM_NOT) : NULL;
    match_skip(match, ITEM_IN, ITEM_IS, ITEM_BOTH);
    const Item *value = match_take(match, ITEM_CONDITION);
    gboolean is_shown = item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH, ITEM_WHICH) &&
                        match->at > match->start + 2;
    is_shown |= (match->start == 0 || (match->start == 1 && match_before(match, 1)->kind == ITEM_ASK)) &&
                item_says(match->parse, parse_item(match->parse, match->start + 1), "of|for") &&
                match_next(match)->kind == ITEM_THING;
    if (value == NULL || is_shown || !is_value_of(value, first->formula->column))
        return FALSE;
    match_emit(match, *value);
    return negation == NULL || parse_insert(match->parse, match->start, *negation);
}

/* By its own number if it has one, as an invoice may; else by its key. */
static const Column *
numbering_column(const Table *table)
{
    FOR_EACH (const Column, column, table->columns) {
        g_autofree char *noun = name_without_id(column->name);
        g_autofree char *own = name_in_singular(table->name);
        if (name_ends_in(column->name, "number|no") &&
            (g_str_equal(noun, own) || g_str_equal(noun, "number")))
            return column;
    }
    return table->primary_key->len == 1 ? table->primary_key->pdata[0] : NULL;
}

static gboolean
numbered_thing(Match *match)
{
    Parse *parse = match->parse;
    const Item *thing = match_take(match, ITEM_THING);
    gboolean is_marked = match_take(match, ITEM_NAMED) != NULL;
    const Item *number = match_take(match, ITEM_NUMBER);
    if (thing == NULL || number == NULL || number_as_int(&number->number) < 0 || number->number.is_ordinal ||
        (thing->is_plural && !is_marked) || parse->utterance->words[number->start].kind != WORD_NUMBER ||
        number->cost > 2 + is_marked ||
        item_is(match_next(match), ITEM_UNIT, ITEM_OR_MORE, ITEM_TIMES, ITEM_TO, ITEM_WINDOW) ||
        numbering_column(thing->table) == NULL)
        return FALSE;
    Formula column = { OP_COLUMN, .entity = thing->formula->entity,
                       .column = numbering_column(thing->table) };
    Item condition = { ITEM_CONDITION,
                       .formula = formula_op(parse->arena, OP_EQUAL, formula_new(parse->arena, column),
                                             formula_number(parse->arena, number->number.text)),
                       .table = thing->table };
    return match_emit(match, condition) && parse_insert(parse, match->start, *thing);
}

/* In "customer names" the customers are what is listed; in "customer orders" and "product revenue" they are
 * not. */
static gboolean
compound(Match *match)
{
    Parse *parse = match->parse;
    const Item *thing = match_take(match, ITEM_THING);
    gboolean is_possessive = match_take(match, ITEM_OWNS) != NULL;
    const Item *next = match_next(match);
    if (thing == NULL || thing->argument != THING_PLAIN || next->is_verb || next->is_owned ||
        (thing->is_plural && !is_possessive &&
         !(next->kind == ITEM_ATTRIBUTE && next->table == thing->table && next->is_plural &&
           !item_is(match_before(match, 1), ITEM_AGGREGATE))) ||
        thing->is_verb)
        return FALSE;
    /* "Which suppliers' products sold most" asks for suppliers. */
    if (is_possessive && next->kind == ITEM_THING && next->formula->entity.via.len == 0 &&
        item_is(match_before(match, 1), ITEM_WHICH, ITEM_NUMBER))
        return parse_replace(parse, match->at - 1, (Item){ ITEM_WITH });
    gboolean is_grouped = item_is(match_before(match, 1), ITEM_EACH) && is_possessive;
    if (next->kind == ITEM_ATTRIBUTE && next->table == thing->table && next->owner == NULL && !is_grouped) {
        Item owned = *match_take(match, ITEM_ATTRIBUTE);
        Formula formula = *owned.formula;
        formula.entity.via = thing->formula->entity.via;
        owned.formula = formula_new(parse->arena, formula);
        owned.owner = thing;
        return match_emit(match, owned);
    }
    /* "Account owner" is one thing. */
    const ForeignKey *role = next->kind == ITEM_THING ? list_at(next->formula->entity.via, 0) : NULL;
    if (!is_possessive && next->kind == ITEM_THING &&
        (next->table == thing->table || (role != NULL && role->from == thing->table))) {
        Item one = role != NULL ? *next : *thing;
        one.is_plural = match_take(match, ITEM_THING)->is_plural;
        return match_emit(match, one);
    }
    if (is_grouped || !item_is(next, ITEM_THING, ITEM_ATTRIBUTE) || next->is_series)
        return FALSE;
    Item modifier = *thing;
    modifier.argument = THING_MODIFIER;
    parse->cost += next->kind == ITEM_ATTRIBUTE && next->table != NULL ? 2 : 1;
    return match_emit(match, modifier);
}

/* Only a group's "'s" matters: "each rep's best customer". */
static gboolean
other_possessive(Match *match)
{
    gboolean follows_group =
        item_is(match_before(match, 2), ITEM_EACH) || item_is(match_before(match, 3), ITEM_EACH);
    return match_take(match, ITEM_OWNS) != NULL && !follows_group && match_drop(match);
}

static const Item *
thing_above(const Match *match, const Table *events)
{
    for (guint distance = 1; distance <= match->start; distance++) {
        const Item *item = match_before(match, distance);
        const Path *path =
            item->kind == ITEM_THING ? path_find(match->parse->context, events, item->formula->entity) : NULL;
        if (path != NULL && !path->fans_out && path->hops.len > 0)
            return item;
    }
    return NULL;
}

/* The place from 1, -1 for the last, or 0. */
static int
take_place(Match *match)
{
    const Item *word = match_take(match, ITEM_RANK, ITEM_NUMBER);
    if (word == NULL || (word->kind == ITEM_RANK ? word->argument != RANK_TIME : !word->number.is_ordinal))
        return 0;
    return word->kind == ITEM_NUMBER ? MAX(number_as_int(&word->number), 0) : word->descending ? -1 : 1;
}

static Item
time_in_place(const Match *match, const Item *anchor, const Table *events, const Item *kind,
              const Formula *time, int place)
{
    Arena *arena = match->parse->arena;
    Formula aggregate = *formula_aggregate(arena,
                                           place < 0    ? OP_MAXIMUM
                                           : place == 1 ? OP_MINIMUM
                                                        : OP_NTH,
                                           events, time);
    aggregate.count = place > 1 ? place : 0;
    Formula rollup = { OP_ROLLUP,
                       list_append(arena, (List){ 0 },
                                   formula_where(arena, formula_new(arena, aggregate),
                                                 kind != NULL ? kind->formula : NULL)),
                       anchor->formula->entity };
    return (Item){ ITEM_ATTRIBUTE, .formula = formula_new(arena, rollup), .table = anchor->table,
                   .is_verb = TRUE };
}

/* "Customers whose first order was in May", and "between a customer's first and second order". */
static gboolean
event_in_place(Match *match)
{
    Parse *parse = match->parse;
    int place = take_place(match);
    Match ahead = *match;
    int second = match_take(&ahead, ITEM_AND, ITEM_TO) != NULL ? take_place(&ahead) : 0;
    *match = second != 0 ? ahead : *match;
    const Item *kind = match_next(match)->is_implied && parse_item(parse, match->at + 1)->is_implied
                           ? match_take(match, ITEM_CONDITION)
                           : NULL;
    const Item *event = place != 0 ? match_take(match, ITEM_THING, ITEM_EVENT, ITEM_ATTRIBUTE) : NULL;
    const Formula *time = event == NULL || event->table == NULL ? NULL
                          : event->kind == ITEM_ATTRIBUTE       ? event->formula
                                                                : time_of_table(parse->context, event->table);
    const Item *anchor =
        formula_is_time(parse->context, time) && !event->is_plural ? thing_above(match, event->table) : NULL;
    ahead = *match;
    match_skip(&ahead, ITEM_IS, ITEM_IN, ITEM_VERB);
    gboolean is_dated = item_is(match_next(&ahead), ITEM_PERIOD, ITEM_SIDE, ITEM_COMPARE, ITEM_UNIT) ||
                        item_is(match_before(match, 1), ITEM_BY, ITEM_OF);
    if (anchor == NULL || (second == 0 && !is_dated))
        return FALSE;
    match_emit(match, time_in_place(match, anchor, event->table, kind, time, place));
    if (second != 0) {
        parse_insert(parse, match->start + 1, (Item){ ITEM_AND });
        parse_insert(parse, match->start + 2, time_in_place(match, anchor, event->table, kind, time, second));
    }
    return TRUE;
}

/* Bookings go by their check-in, but they were "made" when they were booked. */
static gboolean
when_made(Match *match)
{
    Parse *parse = match->parse;
    const Item *verb = match_take(match, ITEM_VERB, ITEM_EVENT);
    const Item *thing = parse_find(parse, ITEM_THING);
    if (thing == NULL || !has_period(parse) ||
        !item_says(parse, verb, "make|made|place|placed|created|raised|logged|filed|received|taken|took") ||
        (verb->kind == ITEM_EVENT && verb->argument != EVENT_EARNS))
        return FALSE;
    for (guint i = 0; i < parse->count && !table_is_event(parse->context, thing->table); i++)
        thing = parse->items[i]->kind == ITEM_THING ? parse->items[i] : thing;
    const Column *usual = table_time_column(parse->context->registry, thing->table);
    FOR_EACH (const Column, column, thing->table->columns) {
        if (usual == NULL || column == usual ||
            !name_has_word(column->name, "booked|placed|created|made|requested") ||
            name_has_word(usual->name, "booked|placed|created|made|order|opened|issued|filed|reported") ||
            !table_is_event(parse->context, thing->table) ||
            profile_of(parse->context->registry, column)->dates == DATES_NONE)
            continue;
        return match_emit(match, (Item){ ITEM_ATTRIBUTE, .formula = formula_column(parse->arena, column),
                                         .table = thing->table, .is_verb = TRUE });
    }
    return FALSE;
}

Rule *const noun_rules[] = {
    when_made, term_as_noun,     value_as_noun,  date_as_noun, state_or_event,   flag,           opposite,
    full_name, column_and_value, numbered_thing, compound,     other_possessive, event_in_place, NULL
};
