/* How to show the result of SQL that has no Query, going by the columns and the terms that it names. */
#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "english/words.h"
#include "present/display.h"
#include "present/heading.h"
#include "semantic/terms.h"
#include "sql/faults/limits.h"

/* Of expressions and subqueries; WITH RECURSIVE may lead round in a circle. */
#define MOST_STEPS 200

typedef struct {
    Arena *arena;
    guint steps;
    gboolean aggregates;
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
    outline->aggregates |= expr_is_aggregate(expr);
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

static void
take_format(QueryContext *context, const Formula *formula, const Format *guessed, DisplayColumn *column)
{
    Format known = formula != NULL ? format_of(context, formula) : (Format){ FORMAT_NUMBER };
    gboolean is_number = format_is_amount(guessed) || guessed->kind == FORMAT_PLAIN;
    if (known.kind == FORMAT_FLAG || (is_number && known.kind == FORMAT_PLAIN)) {
        column->format = known;
        column->use = column->use == USE_KEY ? USE_KEY : USE_DIMENSION;
    } else if (format_is_amount(&known) && (known.kind != FORMAT_NUMBER || known.has_decimals) &&
               (format_is_amount(guessed) || (formula->op != OP_COLUMN && guessed->kind != FORMAT_TEXT))) {
        column->format = known;
        column->use = USE_MEASURE;
    }
}

static gboolean
keeps_all_groups(const Select *root, const Rows *rows)
{
    guint64 limit = select_row_limit(root);
    return !rows->truncated && root->having == NULL && root->offset == NULL &&
           (root->limit == NULL || (limit > 0 && rows->row_count < limit));
}

Display *
display_of_sql(QueryContext *context, const char *sql, const Rows *rows)
{
    Display *display = display_draft(rows);
    g_autoptr(SqlTree) tree = sql_tree_parse(context->registry->schema, sql);
    const Select *root = tree != NULL ? tree->root : NULL;
    gboolean is_plain = root != NULL && root->next == NULL;
    gboolean has_star = FALSE;
    for (guint i = 0; is_plain && i < root->items->len; i++)
        has_star |= ((const Expr *)root->items->pdata[i])->kind == EXPR_STAR;
    const Relation *only = is_plain && root->relations->len == 1 ? root->relations->pdata[0] : NULL;
    display->is_whole = root != NULL && keeps_all_groups(root, rows);
    display->lists_rows = is_plain && root->group_by->len == 0 && root->relations->len > 0;

    for (guint i = 0; is_plain && i < display->count; i++) {
        Outline outline = { context->arena };
        const Formula *formula = NULL;
        const Column *column = has_star && root->items->len == 1 && only != NULL && only->table != NULL
                                   ? table_find_column(only->table, rows->columns[i].name)
                                   : NULL;
        if (column != NULL)
            formula = outline_of_column(&outline, &(Expr){ .column = column });
        else if (!has_star && root->items->len == display->count)
            formula = outline_of(&outline, root->items->pdata[i]);
        Format guessed = display->columns[i].format;
        take_format(context, formula, &guessed, &display->columns[i]);
        if (format_is_amount(&guessed) && !has_star)
            display->lists_rows &=
                formula != NULL && !outline.aggregates && formula_find(formula, OP_DIVIDE) == NULL;
    }
    display_finish(display, rows);
    return display;
}
