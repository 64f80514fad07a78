/* Finds the money that "how much" and "$" mean. */
#include "english/names.h"
#include "planner/business.h"
#include "planner/rules/measures.h"

gboolean
thing_is_money(const Parse *parse, const Item *thing)
{
    return table_noun_is(thing->table, MONEY_TABLES) ||
           (thing->end > thing->start &&
            table_amount_column(parse->context->registry, thing->table) != NULL &&
            name_ends_in(utterance_word(parse->utterance, thing->end - 1), MONEY_TABLES "|credit"));
}

/* The table whose money is meant: the nearest that is named, looking ahead first. */
const Item *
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

const Formula *
money_of(Parse *parse, const Item *owner)
{
    const char *remark = NULL;
    if (owner != NULL && owner->kind == ITEM_EVENT && owner->argument == EVENT_EARNS &&
        owner->formula != NULL) {
        parse_remark(parse, owner->remark);
        return owner->formula;
    }
    if (owner != NULL && owner->kind == ITEM_EVENT && owner->argument != EVENT_PLAIN) {
        const Formula *revenue = revenue_measure(parse->context, &remark);
        parse_remark(parse, remark);
        return revenue;
    }
    const Formula *earlier = parse->before != NULL ? list_at(parse->before->measures, 0) : NULL;
    const Table *table = owner != NULL                  ? owner->table
                         : parse->before == NULL        ? registry_only_table(parse->context->registry)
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

/* Whatever it is called, what "did we" pay or charge on each event adds up. */
static gboolean
is_paid_out(const Parse *parse, const Item *amount, guint at)
{
    return amount->formula->op == OP_COLUMN && table_is_event(parse->context, amount->table) &&
           item_is(parse_item(parse, at + 1), ITEM_DO, ITEM_WITH, ITEM_IS, ITEM_VERB, ITEM_EVENT) &&
           !column_is_called(amount->formula->column,
                             AVERAGED_WORDS "|price|rate|percent|pct|limit|balance|level");
}

/* "In $" beside a measure only says that a change is not wanted in percent. */
gboolean
money_word(Match *match)
{
    Parse *parse = match->parse;
    const Item *word = match_take(match, ITEM_MONEY, ITEM_HOW_MUCH);
    if (word == NULL || (word->kind == ITEM_HOW_MUCH && match_before(match, 1)->kind == ITEM_BY) ||
        (match_before(match, 1)->kind == ITEM_AGGREGATE && match_before(match, 1)->argument != OP_SUM) ||
        match_before(match, 1)->kind == ITEM_HOW_MUCH)
        return FALSE;
    /* "How much of the fleet" is a part of its number. */
    const Item *whole = parse_item(parse, find_operand(parse, match->at));
    if (word->kind == ITEM_HOW_MUCH && match_next(match)->kind == ITEM_OF && whole->kind == ITEM_THING &&
        (!table_is_event(parse->context, whole->table) || !whole->is_plural))
        return FALSE;
    const Item *noun = match_before(match, 1 + (match_before(match, 1)->kind == ITEM_IS));
    if (item_says(parse, word, "worth") && find_before(match, ITEM_THING) != NULL)
        noun = find_before(match, ITEM_THING);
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
        return (formula_adds_up(next->formula) || is_paid_out(parse, next, at)) &&
               match_emit(match, (Item){ ITEM_AGGREGATE, OP_SUM });
    gboolean is_joined = word->kind == ITEM_HOW_MUCH &&
                         item_is(match_before(match, 1), ITEM_AND, ITEM_COMMA) &&
                         next->kind != ITEM_MEASURE && next->kind != ITEM_END;
    is_joined |= match_before(match, 1)->kind == ITEM_RANK && next->kind != ITEM_MEASURE &&
                 match_next(match)->kind != ITEM_IN;
    /* In "sales and refunded $" it is a second figure. */
    is_joined |= match_before(match, 1)->kind == ITEM_CONDITION &&
                 item_is(match_before(match, 2), ITEM_AND, ITEM_VERSUS);

    gboolean is_unit = match_before(match, 1)->kind == ITEM_IN &&
                       match_before(match, 2)->kind == ITEM_ATTRIBUTE &&
                       formula_is_quantity(parse->context, match_before(match, 2)->formula);
    const Item *named_sum = find_before(match, ITEM_ATTRIBUTE);
    is_unit |= match_before(match, 1)->kind == ITEM_COMMA && next->kind == ITEM_END &&
               word->kind == ITEM_MONEY && word->argument && named_sum != NULL &&
               named_sum->formula->op == OP_COLUMN &&
               column_is_called(named_sum->formula->column, MONEY_WORDS);
    if ((is_unit || has_other(parse, match->start, ITEM_MEASURE)) && !is_joined)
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
    /* In "total invoices in $" it is no count. */
    const Item *total = parse_find(parse, ITEM_AGGREGATE);
    if (word->kind == ITEM_MONEY && total != NULL && total->argument == OP_SUM &&
        total->start < word->start && match_before(match, 1)->kind == ITEM_IN && owner != NULL &&
        owner->kind == ITEM_THING)
        return parse_insert(parse, parse_index(parse, total) + 1, (Item){ ITEM_OF }) &&
               parse_remove(parse, match->start + 1);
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
        parse->before == NULL && registry_only_table(parse->context->registry) == NULL)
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
