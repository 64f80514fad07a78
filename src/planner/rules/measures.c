/* Joins words such as "total" and "how many" with what they aggregate. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/meanings.h"
#include "planner/rules/rules.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

static gboolean
has_noun_before(const Match *match)
{
    for (guint distance = 1; distance <= match->start; distance++) {
        if (item_is(match_before(match, distance), ITEM_THING, ITEM_ATTRIBUTE, ITEM_WHO))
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
    if (operand == NULL || is_ranking || item_is(match_next(&ahead), ITEM_THING) || operand->is_verb ||
        (operand->is_plural && !item_says(parse, word, "maximum|minimum|max|min") &&
         match_before(match, 1)->kind != ITEM_AND && match_next(match)->kind != ITEM_AND &&
         has_noun_before(match)) ||
        !(formula_is_time(parse->context, operand->formula) ||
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
    const Formula *happened =
        formula_not(parse->arena, formula_op(parse->arena, OP_MISSING, date->formula, NULL));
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

/* Passes the words that may stand between an aggregate and its operand: "how many late German orders". */
static guint
find_operand(const Parse *parse, guint at)
{
    for (;; at++) {
        const Item *item = parse_item(parse, at);
        gboolean joins_conditions = item_is(item, ITEM_AND, ITEM_OR, ITEM_VERSUS) &&
                                    parse_item(parse, at - 1)->kind == ITEM_CONDITION &&
                                    parse_item(parse, at + 1)->kind == ITEM_CONDITION;
        gboolean is_modifier = item->kind == ITEM_THING && item->argument == THING_MODIFIER;
        gboolean is_event = item->kind == ITEM_EVENT &&
                            item_is(parse_item(parse, at + 1), ITEM_THING, ITEM_MONEY, ITEM_ATTRIBUTE);
        if (!item_is(item, ITEM_CONDITION, ITEM_PERIOD, ITEM_NEW, ITEM_NOT, ITEM_OF, ITEM_DISTINCT,
                     ITEM_CHANGE) &&
            !item->is_series && !joins_conditions && !is_modifier && !is_event)
            return at;
    }
}

static Item
measure_item(Parse *parse, const Formula *formula, const Item *owner)
{
    return (Item){ ITEM_MEASURE, .formula = formula, .table = formula_table(parse->context, formula),
                   .owner = owner };
}

static const Formula *
aggregate_of(Parse *parse, const Item *word, const Formula *value)
{
    const Table *table = formula_table(parse->context, value);
    if (table == NULL || (word->argument == OP_PERCENTILE && word->count == 0))
        return NULL;
    Formula aggregate = *formula_aggregate(parse->arena, word->argument, table, value);
    aggregate.count = word->count;
    return formula_new(parse->arena, aggregate);
}

/* Puts the measure in the aggregate word's place. A thing stays, as what later clauses are about. */
static gboolean
finish(Match *match, guint operand, Item measure)
{
    Parse *parse = match->parse;
    Item thing = *parse_item(parse, operand);
    if (measure.formula == NULL)
        return FALSE;
    thing.argument = THING_COUNTED;
    if (thing.kind == ITEM_THING)
        parse_replace(parse, operand, thing);
    else if (thing.kind != ITEM_EVENT)
        parse_remove(parse, operand);
    measure.owner = thing.kind == ITEM_THING ? parse->items[operand] : measure.owner;
    measure.is_owned = parse->items[match->start]->is_owned;
    for (guint i = operand; i-- > match->at;) {
        if (item_is(parse->items[i], ITEM_DISTINCT, ITEM_OF))
            parse_remove(parse, i);
    }
    return match_emit(match, measure);
}

static const Formula *
count_of_thing(Parse *parse, const Item *thing)
{

    const ForeignKey *role = list_at(thing->formula->entity.via, 0);
    return role != NULL ? formula_aggregate(parse->arena, OP_COUNT_DISTINCT, role->from, thing->formula)
                        : formula_aggregate(parse->arena, OP_COUNT, thing->table, NULL);
}

static gboolean
count(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_AGGREGATE);
    /* A "phone number" counts nothing. */
    if (word == NULL || word->argument != OP_COUNT ||
        (match_before(match, 1)->kind == ITEM_ATTRIBUTE && !match_before(match, 1)->is_series &&
         match_before(match, 1)->end == word->start &&
         utterance_has(parse->utterance, word->start, "number|numbers")))
        return FALSE;
    guint at = find_operand(parse, match->at);
    const Item *operand = parse_item(parse, at);
    gboolean is_distinct = match_next(match)->kind == ITEM_DISTINCT;
    if (operand->kind == ITEM_THING && operand->argument == THING_PLAIN) {
        Item measure = measure_item(parse, count_of_thing(parse, operand), NULL);
        measure.all_values = is_distinct;
        /* The rows of "allergy_type" need not have different allergy types. */
        FOR_EACH (const Column, column, operand->table->columns)
            parse->cost +=
                is_distinct && g_str_equal(arena_take(parse->arena, name_in_singular(column->name)),
                                           arena_take(parse->arena, name_in_singular(operand->table->name)))
                    ? 4
                    : 0;
        return finish(match, at, measure);
    }
    if (operand->kind == ITEM_MEASURE && operand->formula != NULL &&
        measure_is_additive(parse->context, operand->formula) &&
        !formula_equal(operand->formula, revenue_measure(parse->context, NULL)))
        return finish(match, at, *operand);
    if (operand->kind == ITEM_MONEY)
        return match_emit(match, (Item){ ITEM_HOW_MUCH });
    if (operand->kind != ITEM_ATTRIBUTE || operand->table == NULL || operand->is_verb ||
        (operand->owner != NULL && !operand->is_plural))
        return FALSE;
    gboolean adds_up = formula_is_quantity(parse->context, operand->formula) && !is_distinct;
    /* "How many seats" adds up "seats", but a number called "advisor" may be a count or an id. */
    const char *name = operand->formula->op == OP_COLUMN
                           ? arena_take(parse->arena, name_in_words(operand->formula->column->name))
                           : NULL;
    if (adds_up && operand->is_plural && name != NULL &&
        g_str_equal(name, arena_take(parse->arena, name_in_singular(name))) &&
        !name_has_word(name, ADDITIVE_WORDS "|number|num|no|credit|point"))
        return FALSE;
    if (!adds_up && !is_distinct &&
        (!operand->is_plural ||
         (operand->formula->op == OP_COLUMN && value_type_is_number(operand->formula->column->type) &&
          operand->formula->column->type != TYPE_INTEGER)))
        return FALSE;
    if (adds_up && !operand->is_plural &&
        !name_has_word(operand->formula->op == OP_COLUMN ? operand->formula->column->name : "count",
                       "count|number|quantity|stock|population"))
        return FALSE;
    Item measure = measure_item(parse,
                                formula_aggregate(parse->arena, adds_up ? OP_SUM : OP_COUNT_DISTINCT,
                                                  operand->table, operand->formula),
                                operand->owner);
    /* Of a row that is listed or tested, the "number of seats" is just its seats. */
    const Item *thing = parse_find(parse, ITEM_THING);
    if (adds_up && match_before(match, 1)->kind == ITEM_EACH)
        return match_drop(match);
    if (adds_up && thing != NULL && thing->table == operand->table && at == match->at &&
        item_says(parse, word, "of") && !utterance_has(parse->utterance, word->start, "total") &&
        (thing->start < word->start || parse_find(parse, ITEM_AND) != NULL ||
         parse_find(parse, ITEM_RANK) != NULL) &&
        match_before(match, 1)->kind != ITEM_AGGREGATE)
        return match_drop(match);
    measure.is_implied = adds_up;
    parse->cost += !adds_up && !is_distinct;
    return finish(match, at, measure);
}

/* "Order count" and "ticket volume". With no thing beside it, the sketch decides what is counted. */
static gboolean
count_after_noun(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_AGGREGATE);
    if (word == NULL || word->argument != OP_COUNT)
        return FALSE;
    const Item *before = match_before(match, 1);
    gboolean is_noun = !item_says(parse, word, "many|of|times|often");
    if (is_noun &&
        (before->kind == ITEM_ATTRIBUTE ||
         (before->kind != ITEM_MEASURE &&
          item_says(parse, word, before->kind == ITEM_THING ? "numbers|number|num|#" : "numbers"))))
        return FALSE;
    if (is_noun && before->kind == ITEM_MEASURE)
        return match_drop(match);
    if (!is_noun || before->kind != ITEM_THING || before->argument == THING_COUNTED ||
        item_is(match_before(match, 2), ITEM_EACH))
        return !item_says(parse, word, "volume|volumes") &&
               match_emit(match, (Item){ ITEM_MEASURE, .is_owned = word->is_owned,
                                         .is_verb = item_says(parse, word, "times|often") });
    Item thing = *before;
    thing.argument = THING_COUNTED;
    match_drop(match);
    parse_replace(parse, match->start - 1, thing);
    Item measure = measure_item(parse, count_of_thing(parse, before), parse->items[match->start - 1]);
    measure.start = before->start;
    measure.end = word->end;
    return parse_insert(parse, match->start - 1, measure);
}

/* The table whose money is meant: the nearest that is named, looking ahead first. */
static const Item *
money_owner(const Parse *parse, guint at)
{
    const Item *event = parse_find(parse, ITEM_EVENT);
    const Item *next =
        parse_item(parse, find_operand(parse, at + 1 + (parse_item(parse, at + 1)->kind == ITEM_IN)));
    const Item *before = parse_item(parse, at - 1);
    if (before->kind == ITEM_THING && !item_is(parse_item(parse, at - 2), ITEM_BY, ITEM_PER, ITEM_EACH))
        return before;
    if (next->kind == ITEM_THING &&
        (table_amount_column(parse->context->registry, next->table) != NULL || event == NULL))
        return next;
    for (guint i = 0; event == NULL && i < parse->count; i++) {
        const Item *item = parse->items[i];
        if (item_is(item, ITEM_THING, ITEM_CONDITION) && item->table != NULL &&
            table_amount_column(parse->context->registry, item->table) != NULL)
            return item;
    }
    return event;
}

static const Formula *
money_of(Parse *parse, const Item *owner)
{
    const char *remark = NULL;
    if (owner != NULL && owner->kind == ITEM_EVENT && owner->argument != EVENT_PLAIN) {
        const Formula *revenue = revenue_measure(parse->context, &remark);
        parse_remark(parse, remark);
        return revenue;
    }
    const Formula *earlier = parse->before != NULL ? list_at(parse->before->measures, 0) : NULL;
    const Table *table = owner != NULL                  ? owner->table
                         : parse->before == NULL        ? NULL
                         : parse->before->table != NULL ? parse->before->table
                                                        : formula_table(parse->context, earlier);
    const Formula *term = table != NULL && parse->before == NULL && parse_find(parse, ITEM_CONDITION) == NULL
                              ? money_term(parse->context, table)
                              : NULL;
    return term != NULL ? term : money_measure(parse->context, table);
}

static gboolean
has_other(const Parse *parse, guint index, ItemKind kind)
{
    for (guint i = 0; i < parse->count; i++) {
        const Item *item = parse->items[i];
        if (i != index && item->kind == kind && item->formula != NULL && item->formula->op != OP_COUNT &&
            item->formula->op != OP_GRAIN)
            return TRUE;
    }
    return FALSE;
}

/* "In $" beside a measure only says that a change is not wanted in percent. */
static gboolean
money(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_MONEY, ITEM_HOW_MUCH);
    if (word == NULL ||
        (match_before(match, 1)->kind == ITEM_AGGREGATE && match_before(match, 1)->argument != OP_SUM) ||
        match_before(match, 1)->kind == ITEM_HOW_MUCH)
        return FALSE;
    const Item *noun = match_before(match, 1 + (match_before(match, 1)->kind == ITEM_IS));
    const Formula *worth =
        word->kind == ITEM_MONEY && noun->kind == ITEM_THING && match_next(match)->kind == ITEM_COMPARE
            ? money_of_row(parse->context, noun->formula->entity)
            : NULL;
    if (worth != NULL)
        return match_emit(match, (Item){ ITEM_ATTRIBUTE, .formula = worth, .table = noun->table });
    if (word->kind == ITEM_HOW_MUCH)
        match_take(match, ITEM_MONEY);
    guint at = find_operand(parse, match->at);
    const Item *next = parse_item(parse, at);
    if (next->kind == ITEM_ATTRIBUTE && formula_is_quantity(parse->context, next->formula) && !next->is_verb)
        return formula_adds_up(next->formula) && match_emit(match, (Item){ ITEM_AGGREGATE, OP_SUM });
    gboolean is_joined = word->kind == ITEM_HOW_MUCH &&
                         item_is(match_before(match, 1), ITEM_AND, ITEM_COMMA) && next->kind != ITEM_MEASURE;
    if (has_other(parse, match->start, ITEM_MEASURE) && !is_joined)
        return match_drop(match);
    for (guint i = match->at; word->kind == ITEM_HOW_MUCH && i < parse->count; i++) {
        const Item *item = parse->items[i];
        if (item->kind != ITEM_ATTRIBUTE || !formula_is_quantity(parse->context, item->formula))
            continue;
        /* What repairs cost adds up, but what a wok costs is its price. */
        if (table_is_event(parse->context, item->table) && formula_adds_up(item->formula) &&
            parse_find(parse, ITEM_AGGREGATE) == NULL) {
            parse_replace(parse, i,
                          measure_item(parse,
                                       formula_aggregate(parse->arena, OP_SUM, item->table, item->formula),
                                       NULL));
            for (guint k = match->at; k < i; k++) {
                Item counted = *parse->items[k];
                counted.argument = THING_COUNTED;
                if (counted.kind == ITEM_THING && counted.table == item->table)
                    parse_replace(parse, k, counted);
            }
        }
        return match_drop(match);
    }
    const Item *owner = money_owner(parse, match->at - 1);
    /* "How much is the wok" asks for its price. */
    const Item *named = word->kind == ITEM_HOW_MUCH && (owner == NULL || owner->kind == ITEM_CONDITION) &&
                                match_next(match)->kind == ITEM_IS
                            ? parse_item(parse, match->at + 1)
                            : NULL;
    const Column *price = named != NULL && named->table != NULL
                              ? table_quantity_called(parse->context->registry, named->table, "price|cost")
                              : NULL;
    if (price != NULL)
        return match_emit(match, (Item){ ITEM_ATTRIBUTE, .formula = formula_column(parse->arena, price),
                                         .table = price->table });
    if (owner == NULL && (word->kind == ITEM_HOW_MUCH ? match->at == match->start + 1 : !word->argument) &&
        parse->before == NULL)
        return FALSE;
    Item measure = measure_item(parse, money_of(parse, owner), NULL);
    measure.is_owned = word->is_owned || (owner == NULL && parse->before != NULL);
    if (measure.formula == NULL)
        return FALSE;
    /* The thing whose money it is, is not itself what is listed. */
    for (guint i = 0; i < parse->count; i++) {
        if (parse->items[i] == owner && owner->kind == ITEM_THING && owner->table == measure.table &&
            !item_is(parse_item(parse, i - 1), ITEM_RANK, ITEM_NUMBER, ITEM_WHICH)) {
            Item thing = *owner;
            thing.argument = THING_COUNTED;
            parse_replace(parse, i, thing);
        }
    }
    return match_emit(match, measure);
}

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
        if (!is_unit || !(parse->items[i]->kind == ITEM_PER ||
                          (item_is(parse->items[i], ITEM_DO, ITEM_EACH) && !item->is_plural)))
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
        return finish(match, at, measure);
    measure.over = take_unit_of_average(parse, match->start,
                                        at + (parse_item(parse, at + 1)->argument == THING_COUNTED));
    measure.over = measure.over != NULL ? measure.over : unit_in_name(parse, parse_item(parse, at));
    parse->cost++;
    measure.argument = word->argument;
    measure.count = word->count;
    return measure.over != NULL && finish(match, at, measure);
}

static gboolean
aggregate_of_thing(Match *match, const Item *word, guint at)
{
    Parse *parse = match->parse;
    const Item *thing = parse_item(parse, at);
    if (word->argument == OP_SUM) {
        gboolean is_money = thing->kind == ITEM_EVENT || name_ends_in(thing->table->name, MONEY_TABLES);
        const Formula *sum = thing->argument == EVENT_SELLS && thing->kind == ITEM_EVENT ? thing->formula
                             : is_money ? money_of(parse, thing)
                                        : NULL;
        return finish(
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
    return value != NULL && finish(match, at, measure_item(parse, aggregate_of(parse, word, value), NULL));
}

static gboolean
aggregate_of_value(Match *match, const Item *word, guint at, const Formula *value, const Item *owner)
{
    Parse *parse = match->parse;
    gboolean is_extreme = word->argument == OP_MINIMUM || word->argument == OP_MAXIMUM;
    if (!formula_is_quantity(parse->context, value) &&
        !(is_extreme && formula_is_time(parse->context, value)))
        return FALSE;
    Item measure = measure_item(parse, aggregate_of(parse, word, value), owner);
    /* The average price per product is just the average price. */
    const Item *unit = parse_item(parse, at + 2);
    if (parse_item(parse, at + 1)->kind == ITEM_PER && unit->kind == ITEM_THING &&
        unit->table == measure.table && word->argument != OP_SUM) {
        Item counted = *unit;
        counted.argument = THING_COUNTED;
        parse_replace(parse, at + 1, (Item){ ITEM_OF });
        parse_replace(parse, at + 2, counted);
    }
    return finish(match, at, measure);
}

static gboolean
aggregate(Match *match)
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
static gboolean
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
        next->formula->op > OP_PERCENTILE || next->over != NULL)
        return FALSE;
    Item measure = measure_item(parse, aggregate_of(parse, word, formula_arg(next->formula, 0)), next->owner);
    return measure.formula != NULL && match_emit(match, measure);
}

/* "The average height and weight". */
static gboolean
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
static gboolean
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
            aggregate(&(Match){ parse, i - 1, i - 1 });
        return TRUE;
    }
    return word->argument == OP_SUM && match_emit(match, (Item){ ITEM_MONEY, parse->before != NULL });
}

static const Formula *
as_measure(Parse *parse, const Item *item)
{
    if (item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_COLUMN &&
        formula_is_quantity(parse->context, item->formula) &&
        column_is_called(item->formula->column, ADDITIVE_WORDS "|weight|kg|km|distance"))
        return formula_aggregate(parse->arena, OP_SUM, item->table, item->formula);
    return item->kind == ITEM_MEASURE && item->over == NULL && item->owner == NULL ? item->formula : NULL;
}

/* "Sales minus costs", "cost per kg", "payouts as a % of claims". */
static gboolean
arithmetic(Match *match)
{
    Parse *parse = match->parse;
    const Item *left = match_take(match, ITEM_MEASURE, ITEM_ATTRIBUTE);
    match_take(match, ITEM_IS);
    const Item *sign = left != NULL ? match_take(match, ITEM_NOT, ITEM_PER, ITEM_SHARE) : NULL;
    if (sign == NULL || (sign->kind == ITEM_SHARE && match_take(match, ITEM_OF) == NULL) ||
        (sign->kind != ITEM_SHARE && !item_says(parse, sign, "minus|per|/")))
        return FALSE;
    const Item *right = match_take(match, ITEM_MEASURE, ITEM_ATTRIBUTE);
    const Formula *first = as_measure(parse, left);
    const Formula *second = right != NULL ? as_measure(parse, right) : NULL;
    if (first == NULL || second == NULL || (first->op != OP_TERM && first->op != OP_SUM))
        return FALSE;
    /* Rows whose cost is not known yet would lower the cost per kg. */
    if (sign->kind == ITEM_PER && left->kind == ITEM_ATTRIBUTE && left->table == right->table &&
        left->formula->column->nullable)
        second = formula_where(
            parse->arena, second,
            formula_not(parse->arena, formula_op(parse->arena, OP_MISSING, left->formula, NULL)));
    Op op = sign->kind == ITEM_NOT ? OP_SUBTRACT : sign->kind == ITEM_PER ? OP_DIVIDE : OP_PERCENT_OF;
    return match_emit(match, measure_item(parse, formula_op(parse->arena, op, first, second), NULL));
}

Rule *const measure_rules[] = { arithmetic,       count,          count_after_noun,
                                shared_aggregate, shared_operand, aggregate,
                                distant_operand,  money,          NULL };
