/* Joins periods with their sides, their ends and the dates that they are of. */
#include "english/periods.h"
#include "planner/rules/rules.h"
#include "semantic/tables.h"

static const Item *
take_period(Match *match)
{
    return match_take(match, ITEM_PERIOD);
}

static gboolean
span(Match *match)
{
    Parse *parse = match->parse;
    const Item *opener = match_take(match, ITEM_FROM, ITEM_COMPARE);
    gboolean is_between = opener != NULL && opener->kind == ITEM_COMPARE;
    const Item *first = take_period(match);
    /* The hyphen of "Jan-Jun" is no word. */
    gboolean is_joined = first != NULL && match_next(match)->kind == ITEM_PERIOD &&
                         match_next(match)->start == first->end &&
                         parse->utterance->text[parse->utterance->words[first->end - 1].end] == '-';
    if (first == NULL || (is_between && opener->argument != OP_BETWEEN) || first->first.kind != PERIOD_NONE ||
        (!is_joined &&
         match_take(match, item_says(parse, match_next(match), ">") ? ITEM_COMPARE : ITEM_TO) == NULL &&
         (!is_between || match_take(match, ITEM_AND) == NULL)))
        return FALSE;
    const Item *last = take_period(match);
    if (last == NULL)
        return FALSE;
    Item item = { ITEM_PERIOD, .first = first->period, .last = last->period };
    periods_share_year(&item.first, &item.last, &parse->context->clock);
    /* One Period cannot have an end that moves by itself, so "from March to last month" stays two. */
    if ((period_moves_daily(&item.first) || period_moves_daily(&item.last)) &&
        parse_find(parse, ITEM_CHANGE) == NULL) {
        Item since = { ITEM_PERIOD, .period = first->period };
        Item until = { ITEM_PERIOD, 0, last->start, last->end, .period = last->period };
        since.period.side = SIDE_SINCE;
        until.period.side = SIDE_UNTIL;
        return match_emit(match, since) && parse_insert(parse, match->start + 1, until);
    }
    return period_span(first->period, last->period, &parse->context->clock, &item.period) &&
           match_emit(match, item);
}

static gboolean
sided_period(Match *match)
{
    static const PeriodSide sides[] = { SIDE_WITHIN, SIDE_BEFORE, SIDE_UNTIL, SIDE_AFTER, SIDE_SINCE };
    const Item *side = match_take(match, ITEM_SIDE, ITEM_COMPARE);
    match_take(match, ITEM_THAN);
    const Item *period = side != NULL ? take_period(match) : NULL;
    if (period == NULL || period->period.side != SIDE_WITHIN)
        return FALSE;
    const Item *before = match_before(match, 1 + item_is(match_before(match, 1), ITEM_IS));
    if (side->kind == ITEM_COMPARE && (side->argument > OP_AT_LEAST || before->kind != ITEM_ATTRIBUTE ||
                                       !formula_is_time(match->parse->context, before->formula)))
        return FALSE;
    Item item = *period;
    item.period.side =
        side->kind == ITEM_SIDE ? (PeriodSide)side->argument : sides[side->argument - OP_EQUAL];
    return match_emit(match, item);
}

/* "2020 or later", "from March onwards". */
static gboolean
period_or_later(Match *match)
{
    const Item *period = take_period(match);
    const Item *more =
        period != NULL && item_says(match->parse, match_next(match), "later|after|earlier|before")
            ? match_take(match, ITEM_OR_MORE)
            : NULL;
    if (more == NULL || match_next(match)->kind == ITEM_PERIOD)
        return FALSE;
    Item item = *period;
    item.period.side = more->argument == OP_AT_LEAST ? SIDE_SINCE : SIDE_UNTIL;
    return match_emit(match, item);
}

/* "More than 30 days ago" is before that day, and "less than" since. */
static gboolean
longer_ago(Match *match)
{
    const Item *compare = match_take(match, ITEM_COMPARE);
    match_take(match, ITEM_THAN);
    const Item *period = compare != NULL && compare->argument <= OP_AT_LEAST && compare->argument != OP_EQUAL
                             ? take_period(match)
                             : NULL;
    if (period == NULL || !item_says(match->parse, period, "ago"))
        return FALSE;
    Item item = *period;
    item.period = (Period){ PERIOD_ROLLING, compare->argument >= OP_GREATER ? SIDE_BEFORE : SIDE_WITHIN,
                            period->period.unit, 1, period->period.offset };
    return match_emit(match, item);
}

/* "Has not ordered in 90 days" looks back from today. */
static gboolean
stretch_until_now(Match *match)
{
    const Item *in = match_take(match, ITEM_IN);
    const Item *number =
        in != NULL && parse_find(match->parse, ITEM_NOT) != NULL ? match_take(match, ITEM_NUMBER) : NULL;
    const Item *unit =
        number != NULL && number_as_int(&number->number) > 0 ? match_take(match, ITEM_UNIT) : NULL;
    return unit != NULL && unit->unit >= UNIT_DAY &&
           match_emit(match, (Item){ ITEM_PERIOD, .period = { PERIOD_ROLLING, .unit = unit->unit, .count = 1,
                                                              .offset = -number_as_int(&number->number) } });
}

/* "3 month moving average", "rolling 7 day average". */
static gboolean
moving_window(Match *match)
{
    const Item *word = match_take(match, ITEM_WINDOW);
    const Item *number = match_take(match, ITEM_NUMBER);
    const Item *unit = number != NULL ? match_take(match, ITEM_UNIT) : NULL;
    word = word != NULL ? word : match_take(match, ITEM_WINDOW);
    if (word == NULL || unit == NULL || word->argument != OP_MOVING_AVERAGE || word->count != 0 ||
        number_as_int(&number->number) < 2 || unit->unit < UNIT_DAY)
        return FALSE;
    gboolean says_average =
        item_says(match->parse, word, "average|avg|mean") ||
        (match_next(match)->argument == OP_AVERAGE && match_take(match, ITEM_AGGREGATE) != NULL);
    return says_average && match_emit(match, (Item){ ITEM_WINDOW, OP_MOVING_AVERAGE, .unit = unit->unit,
                                                     .count = number_as_int(&number->number) });
}

/* "Moving average of revenue over 3 months". With "periods", the unit is that of the groups. */
static gboolean
window_length(Match *match)
{
    Parse *parse = match->parse;
    const Item *window = parse_find(parse, ITEM_WINDOW);
    if (window == NULL || window->argument != OP_MOVING_AVERAGE || window->count != 0 ||
        !item_says(parse, window, "average|avg|mean") ||
        !item_says(parse, match_take(match, ITEM_IN, ITEM_COMPARE), "over|across"))
        return FALSE;
    const Item *number = match_take(match, ITEM_NUMBER);
    const Item *unit = number != NULL ? match_take(match, ITEM_UNIT) : NULL;
    if (unit == NULL || number_as_int(&number->number) < 2)
        return FALSE;
    Item sized = *window;
    sized.count = number_as_int(&number->number);
    sized.unit = unit->unit;
    sized.is_implied = item_says(parse, unit, "periods");
    match_drop(match);
    return parse_replace(parse, parse_index(parse, window), sized);
}

/* "Hired before their manager", "shipped after the due date". */
static gboolean
earlier_than(Match *match)
{
    static const Op ops[] = { [SIDE_SINCE] = OP_AT_LEAST,
                              [SIDE_AFTER] = OP_GREATER,
                              [SIDE_BEFORE] = OP_LESS,
                              [SIDE_UNTIL] = OP_AT_MOST };
    const Item *side = match_take(match, ITEM_SIDE);
    return side != NULL &&
           (match_next(match)->kind == ITEM_THING ||
            formula_is_time(match->parse->context, match_next(match)->formula)) &&
           match_emit(match, (Item){ ITEM_COMPARE, ops[side->argument] });
}

/* "Both last year and the year before" and "last year but not the year before" compare nothing. */
static gboolean
also_earlier(Match *match)
{
    Parse *parse = match->parse;
    const Item *period = take_period(match);
    if (period == NULL || period->period.side != SIDE_WITHIN ||
        match_take(match, ITEM_AND, ITEM_BUT) == NULL ||
        (match_take(match, ITEM_ALSO, ITEM_NOT) == NULL && find_before(match, ITEM_BOTH) == NULL))
        return FALSE;
    match_take(match, ITEM_IN);
    const Item *earlier = match_next(match);
    return earlier->kind == ITEM_EARLIER && earlier->count > 0 && earlier->unit == period->period.unit &&
           parse_find(parse, ITEM_MEASURE) == NULL &&
           parse_replace(parse, match->at,
                         (Item){ ITEM_PERIOD, 0, earlier->start, earlier->end,
                                 .period = period_earlier(&period->period, earlier->unit, earlier->count,
                                                          &parse->context->clock) });
}

/* "The next sailing" is the first from today on, and "when was the last" asks for none that is planned. */
static gboolean
nearest_to_today(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = parse_find(parse, ITEM_PERIOD) == NULL ? match_take(match, ITEM_RANK) : NULL;
    gboolean is_next = word != NULL && word->argument == RANK_NEXT && parse->before == NULL;
    gboolean is_last = word != NULL && word->argument == RANK_TIME && word->descending &&
                       match_before(match, 2)->kind == ITEM_WHEN;
    const Item *event = is_next || is_last ? match_take(match, ITEM_THING) : NULL;
    if (event == NULL || event->is_plural ||
        table_time_column(parse->context->registry, event->table) == NULL)
        return FALSE;
    Item rank = *word;
    rank.argument = RANK_TIME;
    rank.descending = is_last;
    Period days = { PERIOD_CALENDAR, is_next ? SIDE_SINCE : SIDE_UNTIL, UNIT_DAY, 1 };
    return parse_replace(parse, match->start, rank) &&
           parse_insert(parse, match->at,
                        (Item){ ITEM_PERIOD, 0, event->end - 1, event->end, .period = days });
}

/* "For each of the last 12 months". */
static gboolean
each_of_period(Match *match)
{
    Parse *parse = match->parse;
    const Item *each = match_take(match, ITEM_EACH);
    match_take(match, ITEM_OF);
    const Period *period = &match_next(match)->period;
    if (each == NULL || match_next(match)->kind != ITEM_PERIOD ||
        MAX(period->count, -period->offset * (period->kind == PERIOD_ROLLING)) < 2)
        return FALSE;
    Formula grain =
        *formula_op(parse->arena, OP_GRAIN, formula_new(parse->arena, (Formula){ OP_TIME }), NULL);
    grain.unit = period->unit;
    return match_emit(
        match, (Item){ ITEM_ATTRIBUTE, .formula = formula_new(parse->arena, grain), .is_series = TRUE });
}

Rule *const time_rules[] = { nearest_to_today, also_earlier,  each_of_period,  span,
                             longer_ago,       sided_period,  period_or_later, stretch_until_now,
                             moving_window,    window_length, earlier_than,    NULL };
