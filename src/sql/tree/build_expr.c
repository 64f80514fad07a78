/* Builds values, calls and conditions. */
#include "base/text.h"
#include "sql/tree/build.h"
#include "sql/tree/nodes.h"
#include "sql/wordlist.h"

Expr *
sql_column(const Relation *relation, const char *name)
{
    Expr *expr = sql_tree_add_expr(relation->select->tree, EXPR_COLUMN, g_strdup(name));
    expr->relation = relation;
    expr->column = relation->table != NULL ? table_find_column(relation->table, name) : NULL;
    return expr;
}

Expr *
sql_star(SqlTree *tree)
{
    return sql_tree_add_expr(tree, EXPR_STAR, g_strdup("*"));
}

Expr *
sql_string(SqlTree *tree, const char *text)
{
    return sql_tree_add_expr(tree, EXPR_STRING, g_strdup(text));
}

Expr *
sql_integer(SqlTree *tree, gint64 number)
{
    return sql_tree_add_expr(tree, EXPR_NUMBER, g_strdup_printf("%" G_GINT64_FORMAT, number));
}

Expr *
sql_number(SqlTree *tree, const char *text)
{
    return text_is_number(text) ? sql_tree_add_expr(tree, EXPR_NUMBER, g_strdup(text)) : NULL;
}

Expr *
sql_typed_string(SqlTree *tree, const char *text, const char *base_type)
{
    if (tree->schema->dialect->values.converts_strings)
        return sql_string(tree, text);
    g_autofree char *word = g_ascii_strup(base_type, (gssize)strspn(base_type, G_CSET_a_2_z));
    g_autofree char *literal = g_strconcat(word, " {0}", NULL);
    return sql_template(tree, literal, sql_string(tree, text), NULL);
}

Expr *
sql_value_of(SqlTree *tree, const Column *column, const char *text)
{
    Expr *number = value_type_is_number(column->type) ? sql_number(tree, text) : NULL;
    if (number != NULL)
        return number;
    return column->type == TYPE_TEXT ? sql_string(tree, text)
                                     : sql_typed_string(tree, text, column->base_type);
}

Expr *
sql_plain_text(const Relation *relation, const Column *column)
{
    SqlTree *tree = relation->select->tree;
    const DialectValues *values = &tree->schema->dialect->values;
    gboolean is_nested = wordlist_has(values->nested_types, column->base_type, strlen(column->base_type));
    return sql_template(tree, is_nested ? values->nested_to_text : values->as_plain_text,
                        sql_column(relation, column->name), NULL);
}

Expr *
sql_keyword(SqlTree *tree, const char *word)
{
    return sql_tree_add_expr(tree, EXPR_KEYWORD, g_strdup(word));
}

Expr *
sql_typed_null(SqlTree *tree, const char *type_name)
{
    if (!tree->schema->dialect->types_bare_null)
        return sql_keyword(tree, "null");
    g_autoptr(GString) name = g_string_new(type_name);
    g_string_replace(name, "{", "{{", 0);
    return sql_tree_add_expr(tree, EXPR_TEMPLATE, g_strdup_printf("CAST(NULL AS %s)", name->str));
}

Expr *
sql_subquery(Select *query)
{
    Expr *expr = sql_tree_add_expr(query->tree, EXPR_QUERY, g_strdup(""));
    expr->query = query;
    return expr;
}

void
expr_add_arg(Expr *expr, Expr *arg)
{
    g_ptr_array_add(expr->args, arg);
}

static Expr *
with_args(SqlTree *tree, ExprKind kind, const char *text, va_list args)
{
    Expr *expr = sql_tree_add_expr(tree, kind, g_strdup(text));
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the callers start it
    for (Expr *arg; (arg = va_arg(args, Expr *)) != NULL;)
        expr_add_arg(expr, arg);
    return expr;
}

Expr *
sql_call(SqlTree *tree, const char *function, ...)
{
    va_list args;
    va_start(args, function);
    Expr *expr = with_args(tree, EXPR_CALL, function, args);
    va_end(args);
    return expr;
}

Expr *
sql_operator(SqlTree *tree, const char *name, ...)
{
    va_list args;
    va_start(args, name);
    Expr *expr = with_args(tree, EXPR_OPERATOR, name, args);
    va_end(args);
    return expr;
}

Expr *
sql_template(SqlTree *tree, SqlTemplate text, ...)
{
    va_list args;
    va_start(args, text);
    Expr *expr = with_args(tree, EXPR_TEMPLATE, text, args);
    va_end(args);
    return g_str_equal(text, "{0}") && expr->args->len > 0 ? expr_arg(expr, 0) : expr;
}

Expr *
sql_and(SqlTree *tree, Expr *left, Expr *right)
{
    return left == NULL ? right : right == NULL ? left : sql_operator(tree, "and", left, right, NULL);
}

Expr *
sql_or(SqlTree *tree, Expr *left, Expr *right)
{
    return left == NULL ? right : right == NULL ? left : sql_operator(tree, "or", left, right, NULL);
}

Expr *
sql_is_null(SqlTree *tree, Expr *operand, gboolean negated)
{
    Expr *test = sql_operator(tree, "is", operand, sql_keyword(tree, "null"), NULL);
    test->negated = negated;
    return test;
}

Expr *
sql_case(SqlTree *tree, Expr *condition, Expr *result, Expr *otherwise)
{
    Expr *expr = sql_call(tree, "case", condition, result, NULL);
    if (expr_is(otherwise, "case"))
        g_ptr_array_extend(expr->args, otherwise->args, NULL, NULL);
    else if (otherwise != NULL)
        expr_add_arg(expr, otherwise);
    return expr;
}

Expr *
sql_switch(SqlTree *tree, Expr *value)
{
    return sql_template(tree, "CASE {0} END", value, NULL);
}

void
switch_add_case(Expr *choice, Expr *when, Expr *then)
{
    g_autofree char *before = choice->text;
    choice->text = g_strdup_printf("%.*sWHEN {%u} THEN {%u} END", (int)(strlen(before) - strlen("END")),
                                   before, choice->args->len, choice->args->len + 1);
    expr_add_arg(choice, when);
    expr_add_arg(choice, then);
}

Window *
expr_over(Expr *call)
{
    return call->window = window_new();
}

void
window_reach_back(Window *window, guint distance)
{
    window->frame = g_strdup_printf("RANGE BETWEEN %u PRECEDING AND CURRENT ROW", distance);
}
