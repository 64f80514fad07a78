#include "sql/tree/excerpt.h"

#include "base/array.h"
#include "sql/tree/match.h"

typedef struct {
    const Select *select;
    const char *condition; /* for the aggregates; or NULL */
    GString *out;
} Excerpt;

static gboolean
stands_alone(const Select *select)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    FOR_EACH (const Relation, relation, select->relations) {
        if (relation->table == NULL || array_has(tables, relation->table))
            return FALSE;
        g_ptr_array_add(tables, (gpointer)relation->table);
    }
    return tables->len > 0 && select->tree->named_queries->len == 0;
}

static void
append_column(GString *out, const Dialect *dialect, const Column *column)
{
    sql_append_table(out, dialect, column->table);
    sql_append_identifier(g_string_append_c(out, '.'), dialect, column->name);
}

/* What COUNT(*) counts, in a form that names the table. */
static void
append_any_row(const Excerpt *excerpt)
{
    const Table *table = ((const Relation *)excerpt->select->relations->pdata[0])->table;
    const Column *column =
        table->primary_key->len > 0 ? table->primary_key->pdata[0] : table->columns->pdata[0];
    gboolean may_be_null = table->primary_key->len == 0 && column->nullable;
    append_column(g_string_append(excerpt->out, may_be_null ? "CASE WHEN " : ""),
                  excerpt->select->tree->schema->dialect, column);
    g_string_append(excerpt->out, may_be_null ? " IS NULL THEN 1 ELSE 1 END" : "");
}

static gboolean
is_aggregated(const Excerpt *excerpt, const Expr *expr)
{
    return expr->parent != NULL && expr->select == excerpt->select && expr_is_aggregate(expr->parent) &&
           expr_arg(expr->parent, 0) == expr;
}

/* The longest part of `whole` that starts at `token` and must be rewritten; or NULL. */
static const Expr *
part_at(const Excerpt *excerpt, const Expr *whole, const Token *token)
{
    const Expr *found = NULL;
    FOR_EACH (const Expr, expr, excerpt->select->tree->exprs) {
        if (expr->first != token || expr->last > whole->last)
            continue;
        if (expr != whole && is_aggregated(excerpt, expr))
            return expr;
        if (expr->kind == EXPR_COLUMN && expr->column != NULL &&
            array_has(excerpt->select->relations, expr->relation))
            found = expr;
    }
    return found;
}

static void
append_expr(const Excerpt *excerpt, const Expr *expr)
{
    GString *out = excerpt->out;
    for (const Token *token = expr->first; token <= expr->last; token++) {
        if (token > expr->first && token->start > (token - 1)->start + (token - 1)->length)
            g_string_append_c(out, ' ');
        const Expr *part = part_at(excerpt, expr, token);
        if (part == NULL) {
            g_string_append_len(out, token->start, (gssize)token->length);
            continue;
        }
        token = part->last;
        if (part == expr || !is_aggregated(excerpt, part)) {
            append_column(out, excerpt->select->tree->schema->dialect, part->column);
            continue;
        }
        if (excerpt->condition != NULL)
            g_string_append_printf(out, "CASE WHEN %s THEN ", excerpt->condition);
        if (part->kind == EXPR_STAR)
            append_any_row(excerpt);
        else
            append_expr(excerpt, part);
        g_string_append(out, excerpt->condition != NULL ? " END" : "");
    }
}

static char *
text_of(const Select *select, const Expr *expr, const char *condition)
{
    if (expr == NULL || !stands_alone(select))
        return NULL;
    Excerpt excerpt = { select, condition, g_string_new(NULL) };
    append_expr(&excerpt, expr);
    return g_string_free(excerpt.out, FALSE);
}

char *
excerpt_condition(const SqlTree *tree)
{
    return text_of(tree->root, tree->root->where, NULL);
}

char *
excerpt_measure(const SqlTree *tree, const char *condition)
{
    g_autofree char *own = condition == NULL ? excerpt_condition(tree) : NULL;
    FOR_EACH (const Expr, item, tree->root->items) {
        /* Rounding is for showing, and would add up wrongly in terms that are built on this one. */
        const Expr *measure = expr_is(item, "round") ? expr_arg(item, 0) : item;
        if (measure != NULL && expr_holds(measure, expr_is_aggregate))
            return text_of(tree->root, measure, condition != NULL ? condition : own);
    }
    return NULL;
}

char *
excerpt_membership(const Dialect *dialect, const Column *key, const char *sql)
{
    GString *out = g_string_new(NULL);
    append_column(out, dialect, key);
    g_string_append_printf(out, " IN (%s)", sql);
    return g_string_free(out, FALSE);
}
