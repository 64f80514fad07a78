/* Joins nouns with the words that name or qualify them. */
#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "link/lexicon.h"
#include "planner/rules/rules.h"

/* A flag is a condition, unless rows are grouped by it or it is asked for. */
static gboolean
flag(Match *match)
{
    Parse *parse = match->parse;
    const Item *column = match_take(match, ITEM_ATTRIBUTE);
    /* "Overseas landlords" is no plural of a flag. */
    gboolean is_adjective = column != NULL && match_next(match)->kind == ITEM_THING &&
                            match_next(match)->table == column->table &&
                            match_next(match)->start == column->end;
    if (column == NULL || column->formula->op != OP_COLUMN ||
        profile_of(parse->context->registry, column->formula->column)->type != TYPE_BOOLEAN ||
        item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH) || column->is_owned ||
        item_says(parse, column, "status|flag") ||
        (column->is_plural && !is_adjective &&
         !item_is(match_next(match), ITEM_ONLY, ITEM_PERIOD, ITEM_BY, ITEM_PER) &&
         !item_is(match_before(match, 1), ITEM_WITH, ITEM_AGGREGATE, ITEM_CHANGE, ITEM_CONDITION, ITEM_RANK)))
        return FALSE;
    Match value = *match;
    match_skip(&value, ITEM_IS, ITEM_COMPARE);
    if (item_is(match_next(&value), ITEM_NUMBER, ITEM_TEXT) ||
        (match_next(&value)->mention != NULL &&
         match_next(&value)->mention->column == column->formula->column))
        return FALSE;
    const Formula *test = formula_op(parse->arena, OP_IS_TRUE, column->formula, NULL);
    gboolean is_negated = column->mention != NULL && column->mention->is_negated;
    gboolean is_denied = match_take(&value, ITEM_NOT) != NULL;
    const Item *truth = match_take(&value, ITEM_TRUTH);
    if (truth != NULL) {
        *match = value;
        is_negated ^= is_denied == (truth->argument != FALSE);
    }
    test = is_negated ? formula_not(parse->arena, test) : test;
    /* An empty flag is not true, but neither is it false. */
    if (is_negated && truth != NULL && !truth->argument && column->formula->column->nullable)
        test = formula_and(
            parse->arena, test,
            formula_not(parse->arena, formula_op(parse->arena, OP_MISSING, column->formula, NULL)));
    /* "Complaints" are the rows that have that flag. */
    gboolean is_noun = column->is_plural && match_next(match)->kind != ITEM_ONLY &&
                       match_before(match, 1)->kind != ITEM_WITH;
    match_emit(match, (Item){ ITEM_CONDITION, .formula = test, .table = column->table });
    return !is_noun || parse_insert(parse, match->start + 1, implied_thing(parse, column));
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
    /* "Sectors other than retail". */
    is_shown |= first->is_plural && negation != NULL &&
                find_before(match, ITEM_THING, ITEM_MEASURE, ITEM_ATTRIBUTE) == NULL;
    if (value == NULL || is_shown || !is_value_of(value, first->formula->column))
        return FALSE;
    match_emit(match, *value);
    return negation == NULL ||
           parse_insert(match->parse, match->start,
                        (Item){ ITEM_NOT, 0, negation->start, negation->end, .is_implied = TRUE });
}

/* "Satisfaction rating" and "the licence has expired" name one column twice. */
static gboolean
named_twice(Match *match)
{
    const Item *first = match_take(match, ITEM_ATTRIBUTE);
    gboolean has_verb = match_take(match, ITEM_WITH, ITEM_DO) != NULL;
    const Item *second =
        first != NULL && first->table != NULL && !first->is_verb ? match_take(match, ITEM_ATTRIBUTE) : NULL;
    return second != NULL && formula_equal(first->formula, second->formula) &&
           (second->is_verb || !has_verb) &&
           match_emit(match, formula_is_time(match->parse->context, first->formula) ? *second : *first);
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
        thing->is_verb || (next->mention == NULL && item_says(parse, next, "earn|earns|earned|make|makes")))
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
    /* "Class attendance by month" is not for each class. */
    gboolean has_other_group = FALSE;
    for (guint i = 0; i < parse->count; i++)
        has_other_group |=
            item_is(parse->items[i], ITEM_BY, ITEM_PER, ITEM_WINDOW) || parse->items[i]->is_series;
    /* Nor is "business customer revenue". */
    has_other_group |= match_before(match, 1)->kind == ITEM_CONDITION && parse_find(parse, ITEM_RANK) == NULL;
    gboolean is_of_measure = next->kind == ITEM_MEASURE && has_other_group && !is_possessive &&
                             !item_is(match_before(match, 1), ITEM_BY, ITEM_PER, ITEM_EACH, ITEM_WHICH,
                                      ITEM_RANK, ITEM_NUMBER, ITEM_AND, ITEM_AGGREGATE) &&
                             !next->is_verb;
    if (is_grouped || !(is_of_measure || item_is(next, ITEM_THING, ITEM_ATTRIBUTE)) || next->is_series)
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

Rule *const noun_rules[] = { when_made,      term_as_noun, value_as_noun,    date_as_noun,   state_or_event,
                             flag,           opposite,     full_name,        named_twice,    column_and_value,
                             numbered_thing, compound,     other_possessive, event_in_place, NULL };
