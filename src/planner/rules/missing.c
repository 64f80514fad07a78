/* Reads "no email" and "the date is missing". */
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/rules/rules.h"
#include "planner/traits.h"
#include "semantic/paths.h"

static const Formula *
column_behind(Parse *parse, const Item *item)
{
    const ForeignKey *role = item->kind == ITEM_THING ? list_at(item->formula->entity.via, 0) : NULL;
    if (role != NULL)
        return formula_column(parse->arena, role->from_columns->pdata[0]);
    return item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_COLUMN ? item->formula : NULL;
}

/* "Email is missing", "a missing email", "no email". */
gboolean
missing_value(Match *match)
{
    Parse *parse = match->parse;
    const Item *first = match_take(match, ITEM_ATTRIBUTE, ITEM_THING, ITEM_MISSING, ITEM_NOT);
    if (first == NULL)
        return FALSE;
    gboolean leads = item_is(first, ITEM_MISSING, ITEM_NOT);
    match_skip(match, ITEM_IS, ITEM_WITH);
    gboolean is_negated = !leads && match_take(match, ITEM_NOT) != NULL;
    const Item *second =
        leads ? match_take(match, ITEM_ATTRIBUTE, ITEM_THING) : match_take(match, ITEM_MISSING);
    const Formula *column = second != NULL ? column_behind(parse, leads ? second : first) : NULL;
    if (column == NULL ||
        (first->kind == ITEM_NOT && column_identifies_rows(column->column) && !column->column->unique &&
         name_has_word(column->column->table->name, column->column->name)))
        return FALSE;
    if (first->kind == ITEM_NOT) {
        Match ahead = *match;
        match_skip(&ahead, ITEM_IS, ITEM_OF, ITEM_BY, ITEM_TO, ITEM_NAMED, ITEM_THAT);
        gboolean is_tested = match_next(&ahead)->kind == ITEM_BOUND ||
                             (second->kind == ITEM_THING && match_next(&ahead)->table == second->table);
        gboolean denies_any = first->argument || match->at > match->start + 2 || second->is_verb;
        const Item *thing = find_before(match, ITEM_THING);
        if (is_tested || !denies_any || item_says(parse, first, "for|than|except|excluding|outside|out") ||
            (second->is_plural && column_own_key(column->column) != NULL &&
             (second->kind == ITEM_ATTRIBUTE || !first->argument)) ||
            (thing != NULL && thing->table != column->entity.table &&
             !path_leads_to_one(parse->context, thing->table, column->entity.table)))
            return FALSE;
    }
    const Formula *test = formula_op(parse->arena, OP_MISSING, column, NULL);
    /* "No stock" is none left. */
    if (first->kind == ITEM_MISSING && first->argument &&
        !column_is_called(column->column, "stock|inventory"))
        return FALSE;
    if ((first->kind == ITEM_NOT || first->argument) &&
        column_is_quantity(parse->context->registry, column->column) &&
        !column_is_called(column->column, AVERAGED_WORDS))
        test = formula_not(parse->arena,
                           formula_op(parse->arena, OP_GREATER, column, formula_number(parse->arena, "0")));
    return match_emit(match,
                      condition_item(parse, is_negated ? formula_not(parse->arena, test) : test, NULL));
}
