/* One NULL among the values of NOT IN, and no row passes. */
#include "base/array.h"
#include "sql/faults/suspect.h"

static gboolean
is_negated(const Expr *in)
{
    return in->negated != expr_is(in->parent, "not");
}

/* The subquery of `x NOT IN (…)` or of `x <> ALL (…)`; or NULL. */
static const Select *
excluding_query(const Expr *expr)
{
    if (expr->args->len != 2)
        return NULL;
    const Expr *right = expr_arg(expr, 1);
    if (expr_is(expr, "<>") && expr_is(right, "all") && right->args->len == 1)
        return expr_arg(right, 0)->query;
    return expr_is(expr, "in") && is_negated(expr) ? right->query : NULL;
}

static gboolean
tests_for_null(const Expr *condition, const Expr *item)
{
    if (expr_is(condition, "and"))
        return tests_for_null(expr_arg(condition, 0), item) || tests_for_null(expr_arg(condition, 1), item);
    return expr_is(condition, "is") && condition->negated && expr_is(expr_arg(condition, 1), "null") &&
           exprs_are_alike(expr_arg(condition, 0), item);
}

static gboolean
may_be_null(const Select *select, const Expr *item)
{
    if (tests_for_null(select->where, item))
        return FALSE;
    FOR_EACH (const Relation, relation, select->relations) {
        if (relation->join == JOIN_OUTER || relation->table == NULL)
            return TRUE;
    }
    return item->column == NULL || item->column->nullable;
}

static gboolean
is_over_a_window(const Expr *expr)
{
    return expr->window != NULL;
}

/* Adds "item IS NOT NULL" to its WHERE or, for an aggregate, to its HAVING. */
static gboolean
leave_out_nulls(TokenEdits *edits, const Select *select)
{
    const Expr *item = select->items->len == 1 ? select->items->pdata[0] : NULL;
    if (item == NULL || item->kind == EXPR_STAR || select->from_first == NULL ||
        expr_holds(item, is_over_a_window) || !may_be_null(select, item))
        return FALSE;
    gboolean of_groups = expr_holds(item, expr_is_aggregate);
    const Expr *condition = of_groups ? select->having : select->where;
    const Token *end = select->from_last;
    if (of_groups && select->group_by->len > 0)
        end = ((const Expr *)select->group_by->pdata[select->group_by->len - 1])->last;

    if (condition != NULL && !expr_is(condition, "and"))
        edits_wrap(edits, condition, "({0})");
    g_autofree char *value = tokens_text(item->first, item->last);
    g_autofree char *test =
        g_strdup_printf(item->kind == EXPR_OPERATOR ? " %s (%s) IS NOT NULL" : " %s %s IS NOT NULL",
                        condition != NULL ? "AND"
                        : of_groups       ? "HAVING"
                                          : "WHERE",
                        value);
    token_edits_append(edits, condition != NULL ? condition->last : end, test);
    return TRUE;
}

void
sql_find_not_in_null(const SqlTree *tree, GPtrArray *suspects)
{
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    gboolean found = FALSE;
    gboolean is_limited = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        for (const Select *select = excluding_query(expr); select != NULL; select = select->next) {
            found |= leave_out_nulls(edits, select);
            is_limited |= select->limit != NULL || select->offset != NULL;
        }
    }
    if (!found)
        return;
    SqlSuspect *suspect = suspect_add(suspects, "The values of NOT IN include a NULL, so no row passes it.");
    /* Under a LIMIT, another row would move up into the NULL's place. */
    if (is_limited) {
        suspect->control = token_edits_apply(edits);
        return;
    }
    suspect->mended = token_edits_apply(edits);
    suspect->remedy = g_strdup("A NULL among the values of NOT IN let no row pass, so it was left out.");
}
