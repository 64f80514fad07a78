#include "sql/faults/fractions.h"

#include "base/array.h"
#include "sql/faults/suspect.h"

/* A bound on following names into subqueries, which may use each column many times. */
#define MOST_HOPS 4

/* The item of a subquery that gives its value; or NULL. */
static const Expr *
source_of(const Expr *expr)
{
    return expr->query != NULL && expr->query->items->len > 0 ? expr->query->items->pdata[0]
                                                              : expr_definition(expr);
}

static gboolean
has_fraction(const Expr *expr, const Dialect *dialect, guint hops)
{
    /* Where types are not enforced, a decimal column holds 10.00 as a whole number. */
    gboolean decimals_do = dialect->enforces_types && !dialect->values.division_rounds_decimals;
    if (expr->column != NULL)
        return expr->column->type == TYPE_FLOAT || (expr->column->type == TYPE_DECIMAL && decimals_do);
    if (expr->kind == EXPR_NUMBER)
        return strpbrk(expr->text, dialect->values.division_rounds_decimals ? "eE" : ".eE") != NULL;
    if (expr->type_name != NULL)
        return identifier_has_word(expr->type_name, " double float real ") ||
               (decimals_do && identifier_has_word(expr->type_name, " decimal interval numeric "));
    const Expr *definition = source_of(expr);
    if (definition != NULL)
        return hops < MOST_HOPS && has_fraction(definition, dialect, hops + 1);
    if (expr_is_one_of(expr, " avg date_part extract julianday percentile_cont round sqrt stddev total "))
        return !dialect->values.division_rounds_decimals ||
               (expr->args->len > 0 && has_fraction(expr_arg(expr, 0), dialect, hops));
    if (expr_is_one_of(expr, " abs coalesce ifnull lag lead max min nullif sum "))
        return expr->args->len > 0 && has_fraction(expr_arg(expr, 0), dialect, hops);
    FOR_EACH (const Expr, arg, expr->args) {
        if (expr_is_one_of(expr, " * + - / case ") && has_fraction(arg, dialect, hops))
            return TRUE;
    }
    return FALSE;
}

gboolean
expr_has_fraction(const Expr *expr)
{
    return has_fraction(expr, expr->select->tree->schema->dialect, 0);
}

/* Whether a decimal goes into its value. `in_doubt` is the answer where a name cannot be followed. */
static gboolean
is_made_of_decimals(const Expr *expr, gboolean in_doubt, guint hops)
{
    static const char keepers[] =
        " % * + - / abs any_value arbitrary avg case ceil ceiling coalesce first_value "
        " floor greatest if lag last_value lead least max max_by min min_by mod "
        " nth_value nullif round sum truncate try ";
    if (expr->column != NULL)
        return expr->column->type == TYPE_DECIMAL;
    if (expr->kind == EXPR_NUMBER)
        return strchr(expr->text, '.') != NULL;
    if (expr->type_name != NULL)
        return identifier_has_word(expr->type_name, " dec decimal numeric ");
    const Expr *definition = source_of(expr);
    if (definition == NULL ? expr->kind == EXPR_COLUMN : hops == MOST_HOPS)
        return in_doubt;
    if (definition != NULL)
        return is_made_of_decimals(definition, in_doubt, hops + 1) ||
               (in_doubt && definition->select->next != NULL);
    FOR_EACH (const Expr, arg, expr->args) {
        if (expr_is_one_of(expr, keepers) && is_made_of_decimals(arg, in_doubt, hops))
            return TRUE;
    }
    return FALSE;
}

gboolean
expr_rounds_decimals(const Expr *expr)
{
    gboolean is_average = expr->kind == EXPR_CALL && expr_is(expr, "avg") && expr->args->len > 0;
    gboolean is_quotient = expr->kind == EXPR_OPERATOR && expr_is(expr, "/") && expr->args->len == 2;
    if (!(is_average || is_quotient) || !expr->select->tree->schema->dialect->values.division_rounds_decimals)
        return FALSE;
    /* A quotient of whole numbers may be meant to be whole. Their average is a float in any case. */
    return is_made_of_decimals(expr, is_average, 0) && !expr_has_fraction(expr);
}

void
edits_keep_fraction(TokenEdits *edits, const Expr *expr)
{
    const Expr *dividend = expr_arg(expr, 0);
    if (expr_rounds_decimals(dividend))
        return; /* its own mend makes it a float */
    if (dividend->kind == EXPR_OPERATOR && !expr_is_one_of(dividend, " * / "))
        edits_wrap(edits, dividend, "({0})");
    edits_wrap(edits, dividend, expr->select->tree->schema->dialect->values.keep_fraction);
}

char *
sql_without_rounding(const SqlTree *tree)
{
    g_autoptr(TokenEdits) edits = token_edits_new(tree->tokens);
    gboolean found = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr_rounds_decimals(expr)) {
            edits_keep_fraction(edits, expr);
            found = TRUE;
        }
    }
    return found ? token_edits_apply(edits) : NULL;
}
