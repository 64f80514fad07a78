/* Reads lengths of time, grains, and the dates that periods are of. */
#include "catalog/profile.h"
#include "english/periods.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"
#include "semantic/tables.h"

/* "In May 2005 but not in June". */
static gboolean
same_year(Match *match)
{
    Parse *parse = match->parse;
    const Item *period = match_take(match, ITEM_PERIOD);
    for (guint i = 0; period != NULL && period->first.kind == PERIOD_NONE && i < parse->count; i++) {
        Item item = *period;
        Period other = parse->items[i]->period;
        if (parse->items[i]->kind == ITEM_PERIOD && i != match->start)
            periods_share_year(&item.period, &other, &parse->context->clock);
        if (memcmp(&item.period, &period->period, sizeof other) != 0)
            return match_emit(match, item);
    }
    return FALSE;
}

/* The time that an item stands for at one end of a duration. */
static const Formula *
take_time(Match *match)
{
    QueryContext *context = match->parse->context;
    const Item *owner = NULL;
    match_skip(match, ITEM_WHEN, ITEM_THEY, ITEM_IS);
    /* "Signup" is a term and its noun. */
    if (match_next(match)->kind == ITEM_CONDITION && match_next(match)->time == NULL &&
        parse_item(match->parse, match->at + 1)->is_implied)
        match->at++;
    if (match_next(match)->argument == THING_MODIFIER ||
        (match_next(match)->kind == ITEM_THING &&
         item_is(parse_item(match->parse, match->at + 1), ITEM_ATTRIBUTE, ITEM_EVENT)))
        owner = match_take(match, ITEM_THING);
    const Item *item = match_take(match, ITEM_ATTRIBUTE, ITEM_THING, ITEM_EVENT, ITEM_CONDITION);
    /* The "invoice date" is no other table's date. */
    if (owner != NULL && item != NULL && item->table != owner->table && item_says(match->parse, item, "date"))
        return NULL;
    if (item == NULL || item->kind == ITEM_CONDITION)
        return item != NULL ? item->time : NULL;
    if (item->kind == ITEM_ATTRIBUTE)
        return formula_is_time(context, item->formula) ? item->formula : NULL;
    return time_of_table(context, item->table);
}

static guint
find_ends(const Parse *parse, guint from)
{
    while (from < parse->count && parse->items[from]->kind != ITEM_FROM &&
           !(parse->items[from]->kind == ITEM_COMPARE && parse->items[from]->argument == OP_BETWEEN))
        from++;
    return from;
}

static Item
duration_item(Parse *parse, const Formula *from, const Formula *to, TimeUnit unit)
{
    Formula duration = *formula_op(parse->arena, OP_DURATION, from, to);
    duration.unit = unit;
    const Formula *formula = formula_new(parse->arena, duration);
    return (Item){ ITEM_ATTRIBUTE, .formula = formula, .table = formula_table(parse->context, formula),
                   .is_plural = TRUE };
}

/* "Days between order and delivery", also with words between: "days does it take from issue to payment". */
static gboolean
time_between(Match *match)
{
    Parse *parse = match->parse;
    const Item *unit = match_take(match, ITEM_UNIT);
    if (unit == NULL || (!unit->is_plural && !unit->is_implied))
        return FALSE;
    Match ends = { parse, find_ends(parse, match->at), find_ends(parse, match->at) + 1 };
    const Formula *from = ends.start < parse->count ? take_time(&ends) : NULL;
    const Formula *to =
        from != NULL && match_take(&ends, ITEM_AND, ITEM_TO) != NULL ? take_time(&ends) : NULL;
    if (to == NULL || formula_equal(from, to))
        return FALSE;
    /* "To submitting the claim". */
    if (parse_item(parse, ends.at - 1)->is_verb && match_next(&ends)->kind == ITEM_THING &&
        match_next(&ends)->table == to->entity.table)
        ends.at++;
    match_drop(&ends);
    return match_emit(match, duration_item(parse, from, to, unit->unit));
}

/* "Days to ship" run from the row's own time. */
static gboolean
time_until(Match *match)
{
    Parse *parse = match->parse;
    const Item *unit = match_take(match, ITEM_UNIT);
    /* "Days does it take customers to pay". */
    Match ahead = *match;
    match_skip(&ahead, ITEM_DO, ITEM_THEY, ITEM_THING);
    if (unit != NULL && item_says(parse, match_take(&ahead, ITEM_VERB, ITEM_EVENT), "take|takes|took")) {
        match_skip(&ahead, ITEM_THING, ITEM_IN);
        *match = ahead;
    }
    if (unit == NULL || (!unit->is_plural && !unit->is_implied) || match_take(match, ITEM_TO) == NULL)
        return FALSE;
    const Formula *to = take_time(match);
    const Formula *from =
        to != NULL && to->op == OP_COLUMN ? time_of_table(parse->context, to->column->table) : NULL;
    return from != NULL && !formula_equal(from, to) &&
           match_emit(match, duration_item(parse, from, to, unit->unit));
}

/* "How many days before arrival do guests cancel", "how long after shipping are they returned". */
static gboolean
time_from(Match *match)
{
    Parse *parse = match->parse;
    const Item *unit = match_take(match, ITEM_UNIT);
    const Item *side =
        unit != NULL && (unit->is_plural || unit->is_implied) && match_before(match, 1)->kind != ITEM_NUMBER
            ? match_take(match, ITEM_COMPARE)
            : NULL;
    const Formula *fixed = item_says(parse, side, "before|after") ? take_time(match) : NULL;
    match_skip(match, ITEM_DO, ITEM_IS, ITEM_WHO, ITEM_THEY);
    if (match_next(match)->kind == ITEM_THING &&
        item_is(parse_item(parse, match->at + 1), ITEM_ATTRIBUTE, ITEM_EVENT, ITEM_VERB))
        match->at++;
    /* Whose events they are stays for later: "do trade customers pay", "does each shop pay". */
    Match verb = *match;
    while (item_is(match_next(&verb), ITEM_EACH, ITEM_THING, ITEM_CONDITION) && !match_next(&verb)->is_verb)
        verb.at++;
    verb.start = verb.at;
    /* In "place their first order" the verb adds nothing. */
    if (match_next(&verb)->kind == ITEM_VERB ||
        (match_next(&verb)->is_verb &&
         formula_find(parse_item(parse, verb.at + 1)->formula, OP_ROLLUP) != NULL))
        verb.at++;
    const Formula *event = fixed != NULL && match_next(&verb)->is_verb ? take_time(&verb) : NULL;
    if (event == NULL || formula_equal(fixed, event))
        return FALSE;
    match_drop(&verb);
    if (item_is(match_next(match), ITEM_THING, ITEM_CONDITION))
        parse_insert(parse, match->at, (Item){ ITEM_OF });
    gboolean is_before = item_says(parse, side, "before");
    return match_emit(match,
                      duration_item(parse, is_before ? event : fixed, is_before ? fixed : event, unit->unit));
}

/* "Average length in minutes", and "hours" for the one column that holds a length of time. */
static gboolean
in_unit(Match *match)
{
    Parse *parse = match->parse;
    const Item *unit = match_take(match, ITEM_IN) != NULL ? match_take(match, ITEM_UNIT) : NULL;
    for (guint i = match->start; unit != NULL && unit->is_plural && i-- > 0;) {
        Item item = *parse->items[i];
        double seconds = 0;
        if (!item_is(&item, ITEM_ATTRIBUTE, ITEM_MEASURE) ||
            !formula_time_unit(parse->context, item.formula, &seconds))
            continue;
        double ratio = (double)time_unit_seconds(unit->unit) / seconds;
        const Formula *factor =
            formula_number(parse->arena, arena_printf(parse->arena, "%.0f", ratio > 1 ? ratio : 1 / ratio));
        if (item.formula->op == OP_DURATION)
            item.formula =
                duration_item(parse, formula_arg(item.formula, 0), formula_arg(item.formula, 1), unit->unit)
                    .formula;
        else if (ratio != 1)
            item.formula =
                formula_op(parse->arena, ratio > 1 ? OP_DIVIDE : OP_MULTIPLY, item.formula, factor);
        return match_drop(match) && parse_replace(parse, i, item);
    }
    return FALSE;
}

static const Formula *
grain_of(Arena *arena, const Item *unit, const Formula *time)
{
    List args =
        list_append(arena, (List){ 0 }, time != NULL ? time : formula_new(arena, (Formula){ OP_TIME }));
    if (unit->unit == UNIT_HOUR)
        return formula_new(arena, (Formula){ OP_PART, args, .part = PART_HOUR });
    return formula_new(arena,
                       (Formula){ OP_GRAIN, args, .unit = unit->unit, .period.fiscal = unit->period.fiscal });
}

/* "By month", "by signup month", "the month of their first order". */
static gboolean
grain(Match *match)
{
    Parse *parse = match->parse;
    const Item *date = formula_is_time(parse->context, match_next(match)->formula)
                           ? match_take(match, ITEM_ATTRIBUTE)
                           : NULL;
    /* "By signup year" goes by that thing's own time. */
    Match noun = *match;
    const Item *kind = date == NULL && item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH) &&
                               match_next(match)->is_implied
                           ? match_take(&noun, ITEM_CONDITION)
                           : NULL;
    const Item *thing = date == NULL && item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH)
                            ? match_take(&noun, ITEM_THING)
                            : NULL;
    const Formula *own =
        thing != NULL && !thing->is_plural && match_next(&noun)->kind == ITEM_UNIT &&
                !match_next(&noun)->is_plural
            ? (kind != NULL && kind->time != NULL ? kind->time : time_of_table(parse->context, thing->table))
            : NULL;
    if (own != NULL) {
        *match = noun;
        date =
            arena_copy(parse->arena, (&(Item){ ITEM_ATTRIBUTE, .formula = own, .table = own->entity.table }));
    }
    const Item *unit = match_take(match, ITEM_UNIT);
    if (unit == NULL || unit->unit < UNIT_HOUR || unit->is_implied ||
        (date == NULL && match_before(match, 1)->kind == ITEM_NUMBER && unit->unit <= UNIT_DAY) ||
        (match_before(match, 1)->kind == ITEM_NUMBER &&
         !item_is(match_before(match, 2), ITEM_RANK, ITEM_WHICH) && match_next(match)->kind != ITEM_WITH))
        return FALSE;
    Match ahead = *match;
    if (date == NULL && match_take(&ahead, ITEM_OF) != NULL &&
        formula_is_time(parse->context, match_next(&ahead)->formula) &&
        (date = match_take(&ahead, ITEM_ATTRIBUTE)) != NULL)
        *match = ahead;
    /* "The year that they joined". */
    ahead = *match;
    match_skip(&ahead, ITEM_THAT, ITEM_THEY, ITEM_IN, ITEM_IS);
    const Item *subject = match_take(&ahead, ITEM_THING);
    match_skip(&ahead, ITEM_IS);
    gboolean is_grouped_by = item_is(match_before(match, 1), ITEM_BY, ITEM_PER) &&
                             (subject == NULL || subject->table == match_next(&ahead)->table);
    if (date == NULL && is_grouped_by && match_next(&ahead)->is_verb &&
        formula_is_time(parse->context, match_next(&ahead)->formula) &&
        (date = match_take(&ahead, ITEM_ATTRIBUTE)) != NULL)
        *match = ahead;
    /* "Hours taught" are a length of time too. */
    if (unit->is_plural && date == NULL &&
        (match_before(match, 1)->kind == ITEM_END || match_before(match, 1)->kind == ITEM_ASK) &&
        unit->unit <= UNIT_DAY && !item_is(match_next(match), ITEM_WITH, ITEM_THAT))
        return FALSE;
    /* "How many days" asks for a length of time, which no rule has found. */
    if (match_before(match, 1)->kind == ITEM_AGGREGATE && unit->is_plural)
        return FALSE;
    return match_emit(match,
                      (Item){ ITEM_ATTRIBUTE,
                              .formula = grain_of(parse->arena, unit, date != NULL ? date->formula : NULL),
                              .table = date != NULL ? date->table : NULL, .is_plural = unit->is_plural });
}

/* "The weekday of arrival". */
static gboolean
part_of_date(Match *match)
{
    const Item *part = match_take(match, ITEM_ATTRIBUTE);
    const Item *date = part != NULL && part->formula->op == OP_PART && part->table == NULL &&
                               match_take(match, ITEM_OF) != NULL
                           ? match_take(match, ITEM_ATTRIBUTE)
                           : NULL;
    if (date == NULL || !formula_is_time(match->parse->context, date->formula))
        return FALSE;
    List args = list_append(match->parse->arena, (List){ 0 }, date->formula);
    return match_emit(match, (Item){ ITEM_ATTRIBUTE,
                                     .formula = formula_with_args(match->parse->arena, part->formula, args),
                                     .table = date->table });
}

static gboolean
dated_period(Match *match)
{
    const Item *date = match_take(match, ITEM_ATTRIBUTE);
    if (date == NULL || !formula_is_time(match->parse->context, date->formula) ||
        (!date->is_verb && item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH)))
        return FALSE;
    match_skip(match, ITEM_IS, ITEM_IN, ITEM_OF, ITEM_THAT, ITEM_FROM, ITEM_VERB);
    gboolean is_year =
        date->formula->op == OP_COLUMN &&
        profile_of(match->parse->context->registry, date->formula->column)->dates == DATES_YEAR;
    if ((date->is_verb && !is_year) || match_next(match)->kind != ITEM_PERIOD ||
        match_next(match)->time != NULL)
        return FALSE;
    Item period = *match_take(match, ITEM_PERIOD);
    period.time = date->formula;
    period.table = date->table;
    period.owner = date->owner;
    return match_emit(match, period);
}

Rule *const duration_rules[] = { same_year, time_between, time_until,   time_from, in_unit,
                                 grain,     part_of_date, dated_period, NULL };
