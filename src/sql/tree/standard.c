#include "sql/tree/standard.h"

#include "base/array.h"
#include "base/regex.h"
#include "sql/tree/fragment.h"
#include "sql/tree/rewrite.h"
#include "sql/wordlist.h"

char *
standard_sql_respell(const Dialect *dialect, const char *sql)
{
    const Dialect *standard = dialect_with_all_quotes;
    g_autoptr(GArray) tokens = sql_lex(standard, sql);
    Rewrite rewrite = rewrite_begin(sql);
    for (const Token *token = (Token *)tokens->data; token->kind != TOKEN_END; token++) {
        g_autofree char *value = token_value(token, standard);
        if (token->kind == TOKEN_QUOTED_NAME)
            rewrite_name(&rewrite, token, token, dialect, value);
        else if (token->kind == TOKEN_STRING && *token->start == '\'')
            rewrite_string(&rewrite, token, dialect, value);
    }
    return rewrite_finish(&rewrite);
}

static gboolean
is_time(const Expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_KEYWORD)
        return expr != NULL && g_str_has_prefix(expr->text, "current_");
    if (expr_is(expr, "min") || expr_is(expr, "max") || expr_is(expr, "coalesce"))
        return is_time(expr_arg(expr, 0));
    return expr->column != NULL && (expr->column->type == TYPE_DATE || expr->column->type == TYPE_TIMESTAMP);
}

static const char *
fault_of(const Dialect *dialect, const Expr *expr)
{
    static Regex type_of_time = REGEX("^(date|time|boolean)");
    if (expr->kind == EXPR_OPERATOR && expr->args->len > 1 && token_is(expr_arg(expr, 0)->last + 1, "||") &&
        wordlist_has(dialect->grammar.operators[0], "||", 2))
        return "its ||";
    if ((expr_is(expr, "-") || expr_is(expr, "+")) && !dialect->dates.subtracts_dates &&
        is_time(expr_arg(expr, 0)) && !expr_is(expr_arg(expr, 1), "interval"))
        return "its arithmetic on dates";
    if (expr->type_name != NULL && !dialect->enforces_types && regex_matches(&type_of_time, expr->type_name))
        return "its CAST";
    return NULL;
}

const char *
standard_sql_fault(const Schema *schema, const char *sql, const GPtrArray *tables)
{
    g_autofree char *query = fragment_to_query(schema->dialect, sql, tables);
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, query);
    const char *fault = NULL;
    for (guint i = 0; tree != NULL && fault == NULL && i < tree->exprs->len; i++)
        fault = fault_of(schema->dialect, tree->exprs->pdata[i]);
    return fault;
}

gboolean
standard_window_runs(const Window *window)
{
    static Regex from_start =
        REGEX("^(rows|range) (unbounded preceding|between unbounded preceding and current row)$");
    return window->base == NULL && (window->frame == NULL || regex_matches(&from_start, window->frame));
}
