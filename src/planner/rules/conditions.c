/* Joins conditions that are listed: "Spain, Italy or France", "price over 100 or stock over 150". */
#include "planner/rules/rules.h"
#include "planner/traits.h"

/* The column that a condition says has one of some values; else NULL. */
static const Formula *
listed_column(const Formula *condition)
{
    gboolean lists = condition->op == OP_EQUAL || condition->op == OP_IN;
    return lists && !formula_is_aggregated(condition) && formula_arg(condition, 1)->op <= OP_TEXT
               ? formula_arg(condition, 0)
               : NULL;
}

static gboolean
are_alternatives(const Item *first, const Item *second)
{
    gboolean are_values = first->mention != NULL && second->mention != NULL &&
                          first->mention->kind == MENTION_VALUE && second->mention->kind == MENTION_VALUE;
    return (listed_column(first->formula) != NULL &&
            formula_equal(listed_column(first->formula), listed_column(second->formula))) ||
           (are_values && first->mention->column == second->mention->column);
}

/* Passes a noun that is repeated in a list: "store 1 or store 2", "business customers and consumers". */
static void
skip_repeated_noun(Match *match, const Item *first)
{
    if (match_next(match)->kind == ITEM_THING && match_next(match)->table == first->table &&
        match_next(match)->argument != THING_COUNTED)
        match->at++;
}

static gboolean
list_of_values(Match *match)
{
    Parse *parse = match->parse;
    const Item *first = match_take(match, ITEM_CONDITION);
    const Item *joint =
        first != NULL ? match_take(match, ITEM_COMMA, ITEM_AND, ITEM_OR, ITEM_VERSUS, ITEM_ALSO) : NULL;
    if (joint == NULL || (joint->kind == ITEM_ALSO && !item_says(parse, joint, "+|plus")))
        return FALSE;
    joint = joint->kind == ITEM_COMMA && item_is(match_next(match), ITEM_AND, ITEM_OR)
                ? parse->items[match->at++]
                : joint;
    match_skip(match, ITEM_IN, ITEM_FROM, ITEM_BY, ITEM_TO, ITEM_NAMED);
    skip_repeated_noun(match, first);
    const Item *second = match_take(match, ITEM_CONDITION);
    if (second == NULL || !are_alternatives(first, second))
        return FALSE;
    Item list = *first;
    list.all_values = joint->kind == ITEM_AND;

    list.contrasts = joint->kind == ITEM_VERSUS || first->contrasts;
    list.formula =
        listed_column(first->formula) == NULL || listed_column(second->formula) == NULL
            ? formula_or(parse->arena, first->formula, second->formula)
            : formula_new(
                  parse->arena,
                  (Formula){ OP_IN, list_concat(parse->arena, first->formula->args,
                                                list_without(parse->arena, second->formula->args, 0)) });
    return match_emit(match, list);
}

/* "Business customers versus consumers" are two groups. */
static gboolean
contrast(Match *match)
{
    Parse *parse = match->parse;
    gboolean is_between =
        match_next(match)->argument == OP_BETWEEN && match_take(match, ITEM_COMPARE) != NULL;
    const Item *first = match_take(match, ITEM_CONDITION);
    if (first == NULL)
        return FALSE;
    const Item *noun = match_next(match)->table == first->table ? match_take(match, ITEM_THING) : NULL;
    const Item *joint = match_take(match, ITEM_VERSUS, ITEM_AND);
    const Item *negation = match_take(match, ITEM_NOT);
    const Item *second = joint != NULL && (joint->kind == ITEM_VERSUS || is_between)
                             ? match_take(match, ITEM_CONDITION)
                             : NULL;
    if (second == NULL || second->table != first->table || formula_is_aggregated(first->formula))
        return FALSE;
    if (negation == NULL && are_alternatives(first, second) && listed_column(first->formula) != NULL &&
        listed_column(second->formula) != NULL)
        return is_between && parse_replace(parse, match->at - 2, (Item){ ITEM_VERSUS }) &&
               parse_remove(parse, match->start);
    Item both = { ITEM_CONDITION, .table = first->table, .contrasts = TRUE, .owner = noun };
    both.formula =
        formula_op(parse->arena, OP_OR, first->formula,
                   negation != NULL ? formula_not(parse->arena, second->formula) : second->formula);
    if (match_next(match)->is_implied)
        skip_repeated_noun(match, first);
    return match_emit(match, both);
}

static gboolean
either(Match *match)
{
    Parse *parse = match->parse;
    const Item *first = match_take(match, ITEM_CONDITION);
    if (first == NULL)
        return FALSE;
    const Item *noun = match_next(match)->table == first->table ? match_take(match, ITEM_THING) : NULL;
    match_take(match, ITEM_COMMA);
    if (match_take(match, ITEM_OR) == NULL)
        return FALSE;
    match_skip(match, ITEM_IN, ITEM_FROM, ITEM_BY, ITEM_TO, ITEM_WITH, ITEM_THAT, ITEM_WHO, ITEM_IS,
               ITEM_VERB, ITEM_DO, ITEM_THEY);
    const Item *negation = match_take(match, ITEM_NOT);
    const Item *second = match_take(match, ITEM_CONDITION);
    if (second == NULL || formula_is_aggregated(first->formula) || formula_is_aggregated(second->formula))
        return FALSE;
    /* "A and B or C" can be taken in two ways. */
    if (match_before(match, 1)->kind == ITEM_AND && match_before(match, 2)->kind == ITEM_CONDITION &&
        !utterance_has(parse->utterance, first->start - 1, "either") &&
        !parse->utterance->words[first->start].opens)
        return FALSE;
    /* Two values are likeliest of one column. */
    parse->cost += item_is_value(first) && item_is_value(second) ? 2 : 0;
    Item any = { ITEM_CONDITION, .owner = first->owner, .mention = first->mention };
    any.formula = formula_or(parse->arena, first->formula,
                             negation != NULL ? formula_not(parse->arena, second->formula) : second->formula);
    any.table = formula_table(parse->context, any.formula);
    if (noun != NULL)
        skip_repeated_noun(match, first);
    return match_emit(match, any) && (noun == NULL || parse_insert(parse, match->start + 1, *noun));
}

Rule *const condition_rules[] = { list_of_values, contrast, either, NULL };
