#include "present/format_sql.h"

#include "base/text.h"
#include "english/names.h"
#include "english/words.h"

/* Of expressions and subqueries; WITH RECURSIVE may lead round in a circle. */
#define MOST_STEPS 200

typedef struct {
    Arena *arena;
    guint steps;
} Outline;

static const Formula *outline_of(Outline *outline, const Expr *expr);

static const Formula *
outline_of_column(Outline *outline, const Expr *expr)
{
    if (expr->column != NULL)
        return formula_new(outline->arena, (Formula){ OP_COLUMN, .entity = { expr->column->table },
                                                      .column = expr->column, .as_stored = TRUE });
    const Select *inner = expr->relation != NULL ? expr->relation->query : NULL;
    for (guint i = 0; inner != NULL && inner->next == NULL && i < inner->items->len; i++) {
        const Expr *item = inner->items->pdata[i];
        if (item->alias != NULL && g_ascii_strcasecmp(item->alias, expr->text) == 0)
            return outline_of(outline, item);
    }
    return NULL;
}

/* It has the unit of its first result that is no constant. One that gives 1 or 0 is there to be counted. */
static const Formula *
outline_of_case(Outline *outline, const Expr *expr)
{
    gboolean counts = TRUE;
    for (guint i = expr->has_operand; i < expr->args->len; i++) {
        const Expr *result = expr_arg(expr, i);
        gboolean is_test = (i - expr->has_operand) % 2 == 0 && i + 1 < expr->args->len;
        if (!is_test && result->kind != EXPR_NUMBER && result->kind != EXPR_KEYWORD)
            return outline_of(outline, result);
        counts &= is_test || result->kind == EXPR_KEYWORD || words_have("0|1|0.0|1.0", result->text);
    }
    return counts ? formula_aggregate(outline->arena, OP_COUNT, NULL, NULL) : NULL;
}

/* A formula with the same unit as `expr`, though not with the same value; or NULL. */
static const Formula *
outline_of(Outline *outline, const Expr *expr)
{
    static const char *const signs[] = { "+", "-", "*", "/", NULL };
    static const char *const aggregates[] = { "sum", "avg", "min", "max", NULL };
    if (expr == NULL || outline->steps++ > MOST_STEPS)
        return NULL;
    if (expr->kind == EXPR_COLUMN)
        return outline_of_column(outline, expr);
    if (expr->kind == EXPR_NUMBER)
        return formula_number(outline->arena, expr->text);
    if (expr->kind != EXPR_CALL && expr->kind != EXPR_OPERATOR)
        return NULL;
    if (expr_is(expr, "case"))
        return outline_of_case(outline, expr);
    if (expr_is(expr, "count"))
        return formula_aggregate(outline->arena, OP_COUNT, NULL, NULL);
    if (words_have("round|coalesce|ifnull|nullif|abs|cast", expr->text))
        return outline_of(outline, expr_arg(expr, 0));

    int sign = expr->args->len == 2 ? text_choice(expr->text, signs) : -1;
    int aggregate = text_choice(expr->text, aggregates);
    const Formula *first = sign >= 0 || aggregate >= 0 ? outline_of(outline, expr_arg(expr, 0)) : NULL;
    const Formula *second = sign >= 0 ? outline_of(outline, expr_arg(expr, 1)) : NULL;
    if (first == NULL || (sign >= 0 && second == NULL))
        return NULL;
    return formula_op(outline->arena, sign >= 0 ? OP_ADD + sign : OP_SUM + aggregate, first, second);
}

/* A part of a whole, or the average of ones and zeros. */
static gboolean
is_fraction(QueryContext *context, const Formula *formula)
{
    const Formula *first = formula_arg(formula, 0);
    if (formula->op == OP_AVERAGE)
        return first->op == OP_COUNT || format_of(context, first).kind == FORMAT_FLAG;
    if (formula->op != OP_DIVIDE || formula_arg(formula, 1)->op == OP_NUMBER)
        return FALSE;
    Format part = format_of(context, first);
    Format whole = format_of(context, formula_arg(formula, 1));
    return (part.kind == FORMAT_COUNT || part.kind == FORMAT_CURRENCY) && part.kind == whole.kind &&
           part.shift == whole.shift && g_strcmp0(part.currency, whole.currency) == 0;
}

gboolean
format_of_expr(QueryContext *context, const Expr *expr, const char *name, Format *format)
{
    const Formula *formula = outline_of(&(Outline){ context->arena }, expr);
    if (formula == NULL)
        return FALSE;
    gboolean is_rate = name_has_word(name, "rate|share|margin|percent|percentage|pct|fraction");
    *format = is_rate && is_fraction(context, formula) ? (Format){ FORMAT_PERCENT, .shift = 2 }
                                                       : format_of(context, formula);
    return TRUE;
}
