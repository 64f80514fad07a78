/* The pass that makes measures, and arithmetic on them. */
#include "planner/rules/measures.h"
#include "planner/traits.h"
#include "semantic/paths.h"

/* Passes the words that may stand between an aggregate and its operand: "how many late German orders". */
guint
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

Item
measure_item(Parse *parse, const Formula *formula, const Item *owner)
{
    return (Item){ ITEM_MEASURE, .formula = formula, .table = formula_table(parse->context, formula),
                   .owner = owner };
}

const Formula *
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
gboolean
measure_finish(Match *match, guint operand, Item measure)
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
as_measure(Parse *parse, const Item *item)
{
    if (item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_COLUMN &&
        formula_is_quantity(parse->context, item->formula) &&
        !column_is_called(item->formula->column, "price|rate") &&
        (column_is_called(item->formula->column, ADDITIVE_WORDS "|weight|kg|km|distance") ||
         formula_adds_up(item->formula)))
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
    gboolean divides = sign != NULL && utterance_has(parse->utterance, sign->start, "divided");
    if (sign == NULL || (sign->kind == ITEM_SHARE && match_take(match, ITEM_OF) == NULL) ||
        (sign->kind != ITEM_SHARE && !item_says(parse, sign, "minus|per|/") && !divides))
        return FALSE;
    const Item *right = match_take(match, ITEM_MEASURE, ITEM_ATTRIBUTE, ITEM_THING);
    const Formula *first = as_measure(parse, left);
    const Formula *second = right != NULL ? as_measure(parse, right) : NULL;
    if (divides && right != NULL && right->kind == ITEM_MEASURE && right->over == NULL)
        second = right->formula;
    /* A campaign's "cost per lead" is shared among its leads. */
    if (right != NULL && right->kind == ITEM_THING && sign->kind == ITEM_PER && left->table != NULL &&
        left->table != right->table && path_leads_to_one(parse->context, right->table, left->table))
        second = count_of_thing(parse, right);
    if (first == NULL || second == NULL || (first->op != OP_TERM && first->op != OP_SUM))
        return FALSE;
    /* Rows whose cost is not known yet would lower the cost per kg. */
    if (sign->kind == ITEM_PER && left->kind == ITEM_ATTRIBUTE && left->table == right->table &&
        left->formula->column->nullable)
        second = formula_where(
            parse->arena, second,
            formula_not(parse->arena, formula_op(parse->arena, OP_MISSING, left->formula, NULL)));
    Op op = sign->kind == ITEM_NOT ? OP_SUBTRACT : sign->kind == ITEM_PER ? OP_DIVIDE : OP_PERCENT_OF;
    first = left->time != NULL ? formula_op(parse->arena, OP_TIMED, first, left->time) : first;
    second = right->time != NULL ? formula_op(parse->arena, OP_TIMED, second, right->time) : second;
    return match_emit(match, measure_item(parse, formula_op(parse->arena, op, first, second), NULL));
}

/* "Unpaid fines, total amount" lists no fines. */
static gboolean
figure_after_rows(Match *match)
{
    Parse *parse = match->parse;
    const Item *measure = match_take(match, ITEM_MEASURE);
    const Item *rows = parse_find(parse, ITEM_THING);
    if (measure == NULL || match_next(match)->kind != ITEM_END ||
        match_before(match, 1)->kind != ITEM_COMMA || rows == NULL || rows->argument != THING_PLAIN ||
        !rows->is_plural || rows->table != measure->table || measure->is_owned ||
        parse_find(parse, ITEM_RANK) != NULL)
        return FALSE;
    Item counted = *rows;
    counted.argument = THING_COUNTED;
    return parse_replace(parse, parse_index(parse, rows), counted);
}

Rule *const measure_rules[] = { figure_after_rows,
                                arithmetic,
                                count_word,
                                count_after_noun,
                                shared_aggregate,
                                shared_operand,
                                aggregate_word,
                                distant_operand,
                                money_word,
                                values_by_total,
                                NULL };
