#include "sql/tree/match.h"

#include "base/array.h"

gboolean
exprs_are_alike(const Expr *a, const Expr *b)
{
    if (a == b)
        return TRUE;
    if (a->kind != b->kind || a->args->len != b->args->len || a->negated != b->negated ||
        a->distinct != b->distinct || a->relation != b->relation || a->query != NULL || a->window != NULL ||
        b->window != NULL || g_strcmp0(a->type_name, b->type_name) != 0 ||
        (a->kind == EXPR_STRING ? strcmp : g_ascii_strcasecmp)(a->text, b->text) != 0)
        return FALSE;
    for (guint i = 0; i < a->args->len; i++) {
        if (!exprs_are_alike(expr_arg(a, i), expr_arg(b, i)))
            return FALSE;
    }
    return TRUE;
}

gboolean
expr_holds(const Expr *expr, gboolean (*test)(const Expr *))
{
    FOR_EACH (const Expr, arg, expr->args) {
        if (expr_holds(arg, test))
            return TRUE;
    }
    return test(expr);
}
