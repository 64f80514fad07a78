#include "sql/tree/rewrite.h"

#include "base/text.h"

Rewrite
rewrite_begin(const char *sql)
{
    return (Rewrite){ .rest = sql, .out = g_string_new(NULL) };
}

GString *
rewrite_replace(Rewrite *rewrite, const Token *first, const Token *last)
{
    g_string_append_len(rewrite->out, rewrite->rest, first->start - rewrite->rest);
    rewrite->rest = last->start + last->length;
    return rewrite->out;
}

void
rewrite_name(Rewrite *rewrite, const Token *first, const Token *last, const Dialect *dialect,
             const char *name)
{
    sql_append_identifier(rewrite_replace(rewrite, first, last), dialect, name);
}

void
rewrite_string(Rewrite *rewrite, const Token *token, const Dialect *dialect, const char *text)
{
    sql_append_string(rewrite_replace(rewrite, token, token), dialect, text);
}

void
rewrite_table(Rewrite *rewrite, const Token *token, const Dialect *dialect, const Table *table)
{
    sql_append_table(rewrite_replace(rewrite, token, token), dialect, table);
}

void
rewrite_constant(Rewrite *rewrite, const Token *token, const Dialect *dialect, const char *value)
{
    if (token->kind == TOKEN_NUMBER && *value != '-' && text_is_number(value))
        g_string_append(rewrite_replace(rewrite, token, token), value);
    else
        rewrite_string(rewrite, token, dialect, value);
}

void
rewrite_unescaped(Rewrite *rewrite, const Token *token)
{
    GString *out = rewrite_replace(rewrite, token, token);
    for (gsize i = 0; i < token->length; i++) {
        if (token->start[i] != '\\')
            g_string_append_c(out, token->start[i]);
    }
}

static const Dialect *
dialect_of(const Select *select)
{
    return select->tree->schema->dialect;
}

void
rewrite_relation(Rewrite *rewrite, const Relation *relation, const Table *table)
{
    const Token *name = relation->source.name;
    rewrite_table(rewrite, name, dialect_of(relation->select), table);
    if (!relation->has_alias && relation->select->form == SELECT_PLAIN)
        g_string_append_len(g_string_append(rewrite->out, " AS "), name->start, (gssize)name->length);
}

void
rewrite_column(Rewrite *rewrite, const Expr *expr, const Column *column)
{
    rewrite_name(rewrite, expr_name_start(expr), expr->name, dialect_of(expr->select), column->table->name);
    sql_append_identifier(g_string_append_c(rewrite->out, '.'), dialect_of(expr->select), column->name);
}

void
rewrite_column_of(Rewrite *rewrite, const Expr *expr, const Relation *holder, const Column *column)
{
    GString *out = rewrite_replace(rewrite, expr_name_start(expr), expr->name);
    if (expr->select->relations->len > 1)
        g_string_append_printf(out, "%.*s.", (int)holder->called->length, holder->called->start);
    sql_append_identifier(out, dialect_of(expr->select), column->name);
}

/* The parentheses of `expr` go too, as the new ones do their work. */
void
rewrite_enclosed(Rewrite *rewrite, const Expr *expr, const char *sql)
{
    g_string_append_printf(rewrite_replace(rewrite, expr->first, expr->last), "(%s)", sql);
}

void
rewrite_compared_string(Rewrite *rewrite, const Expr *literal, const GPtrArray *strings)
{
    const Expr *comparison = literal->parent;
    gboolean needs_list = strings->len > 1 && (expr_is(comparison, "=") || expr_is(comparison, "<>")) &&
                          expr_arg(comparison, 1) == literal;
    const Token *first = needs_list ? expr_arg(comparison, 0)->last + 1 : literal->first;
    GString *out = rewrite_replace(rewrite, first, literal->last);
    if (needs_list)
        g_string_append(out, expr_is(comparison, "=") ? " IN (" : " NOT IN (");
    gboolean is_in_list = needs_list || (expr_is(comparison, "in") && expr_arg(comparison, 0) != literal);
    for (guint i = 0; i < (is_in_list ? strings->len : 1); i++)
        sql_append_string(g_string_append(out, i > 0 ? ", " : ""), dialect_of(literal->select),
                          strings->pdata[i]);
    g_string_append(out, needs_list ? ")" : "");
}

char *
rewrite_finish(Rewrite *rewrite)
{
    return g_string_free(g_string_append(rewrite->out, rewrite->rest), FALSE);
}
