/* Puts in the things that terms, values and dates stand for where they are said as nouns. */
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/rules/rules.h"
#include "semantic/tables.h"

Item
implied_thing(Parse *parse, const Item *said)
{
    const Table *table = table_classified_by(said->table);
    return (Item){ ITEM_THING,
                   0,
                   said->start,
                   said->end,
                   .formula = formula_row(parse->arena, (Entity){ table }),
                   .table = table,
                   .is_plural = said->is_plural,
                   .is_implied = TRUE };
}

/* "Signups" and "a consumer" are things too, where no noun follows and they are not said of another. */
gboolean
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
        (match_next(match)->kind == ITEM_SHARE && match_next(match)->argument == SHARE_RATE) ||
        (!term->is_plural &&
         (match_next(match)->kind == ITEM_MEASURE || match_next(match)->kind == ITEM_ONLY ||
          item_says(match->parse, match_next(match), "as")));
    gboolean is_said_of_another = (item_is(match_before(match, 1), ITEM_IS, ITEM_NOT, ITEM_THING) &&
                                   !(match->start == 1 && term->is_plural)) ||
                                  (!term->is_plural && item_is(match_before(match, 1), ITEM_IN, ITEM_FROM));
    if (!is_adjective && !is_said_of_another)
        parse_insert(match->parse, match->at, implied_thing(match->parse, term));
    return TRUE;
}

/* In "crowns last year", a row of a price list stands for the events of that kind. Else NULL. */
static const Table *
events_of_kind(Parse *parse, const Item *value)
{
    QueryContext *context = parse->context;
    if (!value->is_plural || !(value->mention->column->roles & ROLE_LABEL) ||
        table_holds_people(value->table) || time_of_table(context, value->table) != NULL ||
        parse_find(parse, ITEM_EVENT) != NULL || value->mention->cost == 0 ||
        (parse_find(parse, ITEM_PERIOD) == NULL && parse_find(parse, ITEM_UNIT) == NULL))
        return NULL;
    const Formula *count = popularity_measure(context, value->table);
    const Table *events = count != NULL && count->op == OP_COUNT ? count->entity.table : NULL;
    return events != NULL && table_quantity_called(context->registry, events, "quantity|qty") == NULL ? events
                                                                                                      : NULL;
}

/* "Cats" are pets whose species is that. */
gboolean
value_as_noun(Match *match)
{
    Parse *parse = match->parse;
    const Item *value = match_take(match, ITEM_CONDITION);
    if (value == NULL || !item_is_value(value) || value->is_verb || value->has_noun)
        return FALSE;
    /* "Seafood that costs over $20" has no plural. */
    gboolean is_described = parse->before == NULL &&
                            (match->start == 0 || match_before(match, 1)->kind == ITEM_ASK) &&
                            item_is(match_next(match), ITEM_WITH, ITEM_THAT);
    const Table *events = events_of_kind(parse, value);
    if (((value->mention->column->roles & ROLE_LABEL) && events == NULL &&
         (table_classified_by(value->table) == value->table || !(value->is_plural || is_described)) &&
         (match_before(match, 1)->kind != ITEM_AGGREGATE || value->mention->cost == 0)) ||
        column_own_key(value->mention->column) != NULL)
        return FALSE;
    guint distance = 1;
    while (item_is(match_before(match, distance), ITEM_CONDITION, ITEM_DISTINCT) ||
           (match_before(match, distance)->kind == ITEM_EVENT &&
            match_before(match, distance + 1)->kind == ITEM_RANK) ||
           (item_is(match_before(match, distance), ITEM_AND, ITEM_OR, ITEM_VERSUS) &&
            match_before(match, distance + 1)->kind == ITEM_CONDITION))
        distance++;
    const Item *before = match_before(match, distance);
    gboolean wants_noun =
        item_is(before, ITEM_RANK, ITEM_WHICH, ITEM_NEW) || is_described ||
        (value->is_plural &&
         ((before->kind == ITEM_AGGREGATE && before->argument == OP_COUNT) ||
          item_is(before, ITEM_ASK, ITEM_NUMBER, ITEM_OR_MORE) || before->is_series ||
          (before->kind == ITEM_END && parse->before == NULL) ||
          (before->kind == ITEM_OF && match_before(match, distance + 1)->kind == ITEM_SHARE)));
    gboolean goes_on = item_is(match_next(match), ITEM_THING, ITEM_CONDITION, ITEM_ATTRIBUTE, ITEM_MEASURE,
                               ITEM_SHARE, ITEM_MONEY) ||
                       (item_is(match_next(match), ITEM_AND, ITEM_OR, ITEM_VERSUS, ITEM_COMMA) &&
                        parse_item(parse, match->at + 1)->kind == ITEM_CONDITION);
    if (!wants_noun || (goes_on && !(value->is_plural && match_next(match)->is_verb)))
        return FALSE;
    /* The "best rep" is sooner a person than an order whose channel is "rep". */
    parse->cost += value->is_plural ? 0 : 2;
    Item marked = *value;
    marked.has_noun = TRUE;
    Item rows = *value;
    rows.table = events != NULL ? events : value->table;
    return parse_replace(parse, match->start, marked) &&
           parse_insert(parse, match->at, implied_thing(parse, &rows));
}

/* "Signups" and "deliveries" are the rows that have such a date. */
gboolean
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
