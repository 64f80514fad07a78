/* Reads lists of bounds that sort rows into bands. */
#include "base/array.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"

static gboolean
add_edge(Arena *arena, List *edges, const Formula *lower, const Formula *upper)
{
    const Formula *top = formula_arg(lower, lower->args.len - 1);
    const Formula *bottom = formula_arg(upper, 1);
    if (lower->op == OP_GREATER || lower->op == OP_AT_LEAST || upper->op == OP_LESS ||
        upper->op == OP_AT_MOST || bottom->op != OP_NUMBER || top->op != OP_NUMBER)
        return FALSE;
    gboolean is_above = upper->op == OP_GREATER || (lower->op == OP_AT_MOST && formula_equal(top, bottom));
    *edges = list_append(arena, *edges, is_above ? formula_op(arena, OP_ABOVE, bottom, NULL) : bottom);
    return g_ascii_strtod(top->text, NULL) <= g_ascii_strtod(bottom->text, NULL);
}

/* "Under 10, 10 to 50 and over 50". The operand stands before them, or after each as their unit. */
gboolean
bands(Match *match)
{
    Parse *parse = match->parse;
    List bounds = { 0 };
    const Item *unit = NULL;
    for (Match ahead = *match;
         match_next(&ahead)->kind == ITEM_BOUND && match_next(&ahead)->formula->op <= OP_BETWEEN;
         match_skip(&ahead, ITEM_COMMA, ITEM_AND, ITEM_VERSUS)) {
        bounds = list_append(parse->arena, bounds, match_take(&ahead, ITEM_BOUND));
        unit = item_is(match_next(&ahead), ITEM_ATTRIBUTE, ITEM_MEASURE)
                   ? match_take(&ahead, ITEM_ATTRIBUTE, ITEM_MEASURE)
                   : unit;
        *match = ahead;
    }
    if (bounds.len < 3 - (parse_find(parse, ITEM_BANDS) != NULL))
        return FALSE;
    while (match->start > 0 &&
           item_is(match_before(match, 1), ITEM_COMMA, ITEM_IN, ITEM_BANDS, ITEM_OF, ITEM_IS))
        match->start--;
    Item said = *(const Item *)bounds.pdata[0];
    FOR_EACH (const Item, bound, &bounds) {
        said.number.is_money |= bound->number.is_money;
        said.unit = bound->has_unit ? bound->unit : said.unit;
        said.has_unit |= bound->has_unit;
    }
    const Item *named =
        item_is(match_before(match, 1), ITEM_ATTRIBUTE, ITEM_MEASURE) ? match_before(match, 1) : NULL;
    const Formula *operand = named != NULL  ? named->formula
                             : unit != NULL ? unit->formula
                                            : implied_operand(match, &said);
    match->start -= named != NULL;
    const Item *thing = find_before(match, ITEM_THING);
    if (operand != NULL && formula_is_aggregated(operand) && thing != NULL)
        operand =
            formula_new(parse->arena, (Formula){ OP_ROLLUP, list_append(parse->arena, (List){ 0 }, operand),
                                                 thing->formula->entity });
    List args = list_append(parse->arena, (List){ 0 }, operand);
    const Formula *lower = NULL;
    FOR_EACH (const Item, bound, &bounds) {
        said.formula = bound->formula;
        const Formula *test = bound_apply(parse, &said, operand);
        if (test == NULL || (lower != NULL && !add_edge(parse->arena, &args, lower, test)))
            return FALSE;
        lower = test;
    }
    if (lower->op == OP_BETWEEN || lower->op == OP_EQUAL)
        args = list_append(parse->arena, args,
                           formula_op(parse->arena, OP_ABOVE, formula_arg(lower, lower->args.len - 1), NULL));
    return match_emit(match, (Item){ ITEM_ATTRIBUTE,
                                     .formula = formula_new(parse->arena, (Formula){ OP_BUCKET, args }),
                                     .table = formula_table(parse->context, operand), .is_series = TRUE });
}

gboolean
starts_bands(const Match *match)
{
    Match ahead = *match;
    guint count = 0;
    for (; match_take(&ahead, ITEM_BOUND) != NULL; match_skip(&ahead, ITEM_COMMA, ITEM_AND, ITEM_VERSUS)) {
        match_take(&ahead, ITEM_ATTRIBUTE, ITEM_MEASURE);
        count++;
    }
    return count >= 3 - (parse_find(match->parse, ITEM_BANDS) != NULL);
}
