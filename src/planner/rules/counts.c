/* Joins "how many" with what it counts. */
#include "base/array.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/rules/measures.h"
#include "semantic/measure.h"

const Formula *
count_of_thing(Parse *parse, const Item *thing)
{

    const ForeignKey *role = list_at(thing->formula->entity.via, 0);
    return role != NULL ? formula_aggregate(parse->arena, OP_COUNT_DISTINCT, role->from, thing->formula)
                        : formula_aggregate(parse->arena, OP_COUNT, thing->table, NULL);
}

gboolean
count_word(Match *match)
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
                    ? 5
                    : 0;
        return measure_finish(match, at, measure);
    }
    if (operand->kind == ITEM_MEASURE && operand->formula != NULL &&
        measure_is_additive(parse->context, operand->formula) &&
        !formula_equal(operand->formula, revenue_measure(parse->context, NULL)))
        return measure_finish(match, at, *operand);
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
    /* "How many days after ordering do they pay" asks what is usual. */
    gboolean is_usual = operand->formula->op == OP_DURATION && item_says(parse, word, "many") &&
                        parse_find(parse, ITEM_AGGREGATE) == word &&
                        !utterance_has(parse->utterance, parse->utterance->count - 1, "total|altogether");
    Item measure = measure_item(parse,
                                formula_aggregate(parse->arena,
                                                  is_usual  ? OP_AVERAGE
                                                  : adds_up ? OP_SUM
                                                            : OP_COUNT_DISTINCT,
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
    return measure_finish(match, at, measure);
}

/* "Order count" and "ticket volume". With no thing beside it, the sketch decides what is counted. */
gboolean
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
