/* Where 7 / 2 is 3. Some queries want that: to find a decade, a quarter or the middle row. */
#include "base/array.h"
#include "sql/faults/fractions.h"
#include "sql/faults/suspect.h"

static gboolean
is_of_the_calendar(const Expr *expr)
{
    if (expr->kind != EXPR_COLUMN)
        return expr_is_one_of(expr, " month quarter strftime unixepoch year ");
    return identifier_has_word(expr->text, " at date epoch month timestamp ts year yr ") ||
           (expr->column != NULL &&
            (expr->column->type == TYPE_DATE || expr->column->type == TYPE_TIMESTAMP));
}

static gboolean
is_group_key(const Expr *expr)
{
    FOR_EACH (const Expr, key, expr->select->group_by) {
        if (exprs_are_alike(expr_meaning(key), expr))
            return TRUE;
    }
    return FALSE;
}

/* What takes its value: its parent or, for an item of a subquery in an expression, that subquery. Or NULL. */
static const Expr *
consumer_of(const Expr *expr)
{
    FOR_EACH (const Expr, holder, expr->select->tree->exprs) {
        if (expr->parent == NULL && expr->clause == CLAUSE_SELECT && holder->query == expr->select)
            return holder;
    }
    return expr->parent;
}

/* Whether the quotient is only computed with, shown, sorted by or held against a bound. */
static gboolean
serves_as_amount(const Expr *division)
{
    static const char keepers[] = " * + - / < <= > >= abs and avg between case coalesce ifnull iif max min "
                                  " not nullif or round sum total ";
    const Expr *expr = division;
    for (const Expr *parent; !is_group_key(expr) && (parent = consumer_of(expr)) != NULL; expr = parent) {
        gboolean scales_back =
            expr_is(parent, "*") && (exprs_are_alike(expr_arg(parent, 0), expr_arg(division, 1)) ||
                                     exprs_are_alike(expr_arg(parent, 1), expr_arg(division, 1)));
        gboolean casts_late = parent->type_name != NULL &&
                              identifier_has_word(parent->type_name, " decimal double float numeric real ");
        if (scales_back || (!casts_late && parent->query == NULL && !expr_is_one_of(parent, keepers)))
            return FALSE;
    }
    return !is_group_key(expr) && expr != expr->select->limit && expr != expr->select->offset;
}

/* As in hours and minutes. */
static gboolean
remainder_is_taken(const SqlTree *tree, const Expr *divisor)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr_is_one_of(expr, " % mod ") && expr->args->len == 2 &&
            exprs_are_alike(expr_arg(expr, 1), divisor))
            return TRUE;
    }
    return FALSE;
}

/* (n + 1) / 2 and its like round on purpose. */
static gboolean
is_shifted(const Expr *dividend)
{
    return expr_is_one_of(dividend, " + - ") && dividend->args->len == 2 &&
           expr_arg(dividend, 1)->kind == EXPR_NUMBER;
}

static gboolean
adds(const Expr *sum, const Expr *term)
{
    if (expr_is(sum, "+") && sum->args->len == 2)
        return adds(expr_arg(sum, 0), term) || adds(expr_arg(sum, 1), term);
    return is_shifted(sum) ? adds(expr_arg(sum, 0), term) : exprs_are_alike(sum, term);
}

static gboolean
takes_off_a_number(const Expr *expr)
{
    return expr_is(expr, "-") && is_shifted(expr);
}

/* (n + size - 1) / size and (n - 1) / size + 1 are the usual ways to round up. */
static gboolean
rounds_up(const Expr *division)
{
    const Expr *dividend = expr_arg(division, 0);
    return expr_holds(dividend, takes_off_a_number) &&
           (adds(dividend, expr_arg(division, 1)) ||
            (expr_is(division->parent, "+") && is_shifted(division->parent)));
}

static gboolean
drops_a_fraction(const SqlTree *tree, const Expr *expr)
{
    if (!expr_is(expr, "/") || expr->args->len != 2)
        return FALSE;
    const Expr *dividend = expr_arg(expr, 0);
    const Expr *divisor = expr_arg(expr, 1);
    if (expr_has_fraction(dividend) || expr_has_fraction(divisor) || !serves_as_amount(expr) ||
        remainder_is_taken(tree, divisor) || rounds_up(expr))
        return FALSE;
    return divisor->kind != EXPR_NUMBER ||
           !(is_shifted(dividend) || expr_holds(dividend, is_of_the_calendar));
}

/* Single values that are divided by a number may be bands, for DISTINCT or an outer query to group by. */
static gboolean
may_make_bands(const Expr *division)
{
    return (division->select != division->select->tree->root || division->select->distinct) &&
           division->clause == CLAUSE_SELECT && expr_arg(division, 1)->kind == EXPR_NUMBER &&
           !expr_holds(division, expr_is_aggregate) && expr_enclosing_aggregate(division) == NULL;
}

static void
add_divisions(const SqlTree *tree, gboolean may_be_meant, GPtrArray *suspects)
{
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    gboolean found = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        gboolean loses_digits = expr_rounds_decimals(expr)
                                    ? !may_be_meant
                                    : drops_a_fraction(tree, expr) && may_make_bands(expr) == may_be_meant;
        if (!loses_digits)
            continue;
        edits_keep_fraction(edits, expr);
        found = TRUE;
    }
    if (!found)
        return;
    gboolean rounds = tree->schema->dialect->values.division_rounds_decimals;
    SqlSuspect *suspect =
        suspect_add(suspects, rounds ? "It divides exact numbers, which drops digits."
                                     : "It divides whole numbers, which drops the fraction.");
    suspect->may_be_meant = may_be_meant;
    suspect->mended = token_edits_apply(edits);
    suspect->remedy = g_strdup_printf("The query divided %s numbers, so it was changed to keep the fraction.",
                                      rounds ? "exact" : "whole");
}

void
sql_find_whole_division(const SqlTree *tree, GPtrArray *suspects)
{
    if (!tree->schema->dialect->values.division_drops_fraction)
        return;
    add_divisions(tree, FALSE, suspects);
    add_divisions(tree, TRUE, suspects);
}
