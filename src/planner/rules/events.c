/* Finds the dates that words for events stand for: "shipped", "made", "their first order". */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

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
gboolean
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

/* Whose events they are: a thing before them, or a date of one, as in "from signing up to the first order".
 */
static const Item *
thing_above(const Match *match, const Table *events)
{
    for (guint distance = 1; distance <= match->start; distance++) {
        const Item *item = match_before(match, distance);
        gboolean is_date = item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_COLUMN &&
                           formula_is_time(match->parse->context, item->formula);
        const Path *path = item->kind == ITEM_THING || is_date
                               ? path_find(match->parse->context, events, item->formula->entity)
                               : NULL;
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
gboolean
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
    const Item *anchor = event != NULL && formula_is_time(parse->context, time) && !event->is_plural
                             ? thing_above(match, event->table)
                             : NULL;
    /* "From their first order to their last one". */
    ahead = *match;
    if (second == 0 && match_take(&ahead, ITEM_AND, ITEM_TO) != NULL && (second = take_place(&ahead)) != 0) {
        if (match_next(&ahead)->kind == ITEM_THEY ||
            (event != NULL && match_next(&ahead)->table == event->table) ||
            item_says(parse, match_next(&ahead), "one"))
            ahead.at++;
        *match = ahead;
    }
    ahead = *match;
    match_skip(&ahead, ITEM_IS, ITEM_IN, ITEM_VERB);
    if (second == 0 && match_next(&ahead)->is_verb && formula_equal(match_next(&ahead)->formula, time)) {
        ahead.at++;
        *match = ahead;
        match_skip(&ahead, ITEM_IN);
    }
    gboolean is_dated = item_is(match_next(&ahead), ITEM_PERIOD, ITEM_SIDE, ITEM_COMPARE, ITEM_UNIT) ||
                        item_is(match_before(match, 1), ITEM_BY, ITEM_OF, ITEM_TO, ITEM_AND);
    is_dated &= match_before(match, 1)->kind != ITEM_AND || find_before(match, ITEM_UNIT) != NULL;
    /* It may be one end of a length of time. */
    const Item *unit = find_before(match, ITEM_UNIT);
    is_dated |= unit != NULL && (unit->is_plural || unit->is_implied) &&
                find_before(match, ITEM_FROM, ITEM_SIDE) != NULL;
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
gboolean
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
