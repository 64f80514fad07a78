/* Settles words that may be an aggregate, a ranking or a condition. */
#include "english/names.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"

static gboolean
has_noun_before(const Match *match)
{
    for (guint distance = 1; distance <= match->start; distance++) {
        if (item_is(match_before(match, distance), ITEM_THING, ITEM_ATTRIBUTE, ITEM_WHO))
            return TRUE;
    }
    return FALSE;
}

/* In "highest price by guide, sorted by highest price", the second is the first. */
static gboolean
is_said_before(const Match *match, const Item *word, const Item *operand)
{
    for (guint distance = 2; distance <= match->start; distance++) {
        const Item *earlier = match_before(match, distance);
        if (earlier->kind == ITEM_AGGREGATE &&
            earlier->argument == (word->descending ? OP_MAXIMUM : OP_MINIMUM) &&
            formula_equal(match_before(match, distance - 1)->formula, operand->formula))
            return TRUE;
    }
    return FALSE;
}

/* "The highest price" is a figure, but "the product with the highest price" is a ranking. */
static gboolean
extreme_as_aggregate(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_RANK);
    if (word == NULL || (word->argument != RANK_EXTREME && word->argument != RANK_TIME) ||
        word->formula != NULL || match_before(match, 1)->kind == ITEM_NUMBER)
        return FALSE;
    Match ahead = *match;
    while (match_take(&ahead, ITEM_AND, ITEM_COMMA) != NULL)
        match_skip(&ahead, ITEM_RANK, ITEM_AGGREGATE);
    const Item *operand = match_take(&ahead, ITEM_ATTRIBUTE);
    gboolean is_ranking = has_noun_before(match) && !word->is_owned &&
                          item_is(match_before(match, 1), ITEM_WITH, ITEM_IS, ITEM_VERB, ITEM_THAT,
                                  ITEM_EVENT, ITEM_BY, ITEM_IN, ITEM_OF, ITEM_DO, ITEM_WHO);
    is_ranking |= match_before(match, 1)->is_verb;
    is_ranking |= operand != NULL && operand->is_plural &&
                  !item_says(parse, word, "maximum|minimum|max|min") &&
                  match_before(match, 1)->kind != ITEM_AND && match_next(match)->kind != ITEM_AND &&
                  has_noun_before(match);
    if (operand == NULL || (is_ranking && !is_said_before(match, word, operand)) ||
        item_is(match_next(&ahead), ITEM_THING) || operand->is_verb ||
        !(ranks_time(parse, word, operand->formula) ||
          (word->argument == RANK_EXTREME && formula_is_quantity(parse->context, operand->formula))))
        return FALSE;
    return match_emit(match, (Item){ ITEM_AGGREGATE, word->descending ? OP_MAXIMUM : OP_MINIMUM,
                                     .is_owned = word->is_owned });
}

static gboolean
percentile(Match *match)
{
    const Item *number = match_take(match, ITEM_NUMBER);
    const Item *word =
        number != NULL && match_next(match)->argument == OP_PERCENTILE && match_next(match)->count == 0
            ? match_take(match, ITEM_AGGREGATE)
            : NULL;
    int percent = word != NULL ? number_as_int(&number->number) : 0;
    return percent > 0 && percent < 100 &&
           match_emit(match, (Item){ ITEM_AGGREGATE, OP_PERCENTILE, .count = percent });
}

/* A date that is said as a verb, and that no comparison has taken, is an event: "shipped". */
static gboolean
dated_event(Match *match)
{
    Parse *parse = match->parse;
    const Item *date = match_take(match, ITEM_ATTRIBUTE);
    if (date == NULL || !date->is_verb || !formula_is_time(parse->context, date->formula) ||
        parse_find(parse, ITEM_WHEN) != NULL ||
        (match_next(match)->kind == ITEM_COMPARE &&
         item_is(parse_item(parse, match->at + 1), ITEM_THING, ITEM_ATTRIBUTE)) ||
        match_before(match, 1)->kind == ITEM_COMPARE)
        return FALSE;
    /* "Open shops" are not all that were ever opened. */
    if (match_next(match)->kind == ITEM_THING && match_next(match)->table == date->table &&
        item_says(parse, date, "open") && !utterance_has(parse->utterance, date->start - 1, "we|they"))
        return FALSE;
    const Formula *happened =
        formula_not(parse->arena, formula_op(parse->arena, OP_MISSING, date->formula, NULL));
    /* A date of expiry is there long before it has come. */
    if (date->formula->op == OP_COLUMN &&
        name_has_word(date->formula->column->name, "expire|expiry|expiration|due") &&
        parse_find(parse, ITEM_PERIOD) == NULL)
        happened = formula_op(parse->arena, OP_LESS, date->formula,
                              formula_new(parse->arena, (Formula){ OP_TODAY }));
    return match_emit(match, (Item){ ITEM_CONDITION, .formula = happened, .table = date->table,
                                     .time = date->formula, .is_verb = TRUE });
}

/* "A discounted line" has some discount. */
static gboolean
having_some(Match *match)
{
    Parse *parse = match->parse;
    const Item *amount = match_take(match, ITEM_ATTRIBUTE);
    if (amount == NULL || !amount->is_verb || amount->mention == NULL || amount->formula->op != OP_COLUMN ||
        !formula_is_quantity(parse->context, amount->formula) || match_next(match)->kind != ITEM_THING ||
        item_is(match_before(match, 1), ITEM_RANK, ITEM_AGGREGATE, ITEM_THING) ||
        !column_is_called(amount->formula->column, "discount|tax|tip|refund|rebate|surcharge"))
        return FALSE;
    return match_emit(match, (Item){ ITEM_CONDITION,
                                     .formula = formula_op(parse->arena, OP_GREATER, amount->formula,
                                                           formula_number(parse->arena, "0")),
                                     .table = amount->table });
}

Rule *const extreme_rules[] = { extreme_as_aggregate, having_some, percentile, dated_event, NULL };
