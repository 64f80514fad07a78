#include "sql/tree/tree.h"

#include "sql/wordlist.h"

Expr *
expr_arg(const Expr *expr, guint index)
{
    return index < expr->args->len ? expr->args->pdata[index] : NULL;
}

gboolean
expr_is(const Expr *expr, const char *text)
{
    return expr != NULL &&
           (expr->kind == EXPR_OPERATOR || expr->kind == EXPR_CALL || expr->kind == EXPR_KEYWORD) &&
           g_str_equal(expr->text, text);
}

static const char aggregates[] =
    " any_value approx_distinct approx_percentile arbitrary array_agg avg bit_and bit_or bool_and bool_or "
    " corr count count_if every group_concat json_agg json_arrayagg json_group_array json_group_object "
    " json_objectagg jsonb_agg listagg map_agg max max_by median min min_by mode percentile percentile_cont "
    " percentile_disc std stddev stddev_pop stddev_samp string_agg sum total var_pop var_samp variance ";

gboolean
expr_is_one_of(const Expr *expr, const char *wordlist)
{
    return expr != NULL && (expr->kind == EXPR_CALL || expr->kind == EXPR_OPERATOR) &&
           wordlist_has(wordlist, expr->text, strlen(expr->text));
}

gboolean
expr_is_aggregate(const Expr *expr)
{
    gboolean is_scalar_extreme = (expr_is(expr, "min") || expr_is(expr, "max")) && expr->args->len > 1 &&
                                 !expr_arg(expr, 1)->is_option;
    return expr->kind == EXPR_CALL && expr->window == NULL && !is_scalar_extreme &&
           wordlist_has(aggregates, expr->text, strlen(expr->text));
}

gboolean
expr_is_condition(const Expr *expr)
{
    /* By their first word, as in "similar to". */
    static const char tests[] =
        " !~ !~* < <= <=> <> <@ = > >= ? ?& ?| @> @@ && ~ ~* and between glob ilike in is "
        " like match member not or overlaps regexp rlike similar sounds xor ";
    if (expr->kind != EXPR_OPERATOR || (expr->args->len < 2 && !expr_is(expr, "not")))
        return expr_is(expr, "exists");
    return wordlist_has(tests, expr->text, strcspn(expr->text, " "));
}

const Expr *
expr_enclosing_aggregate(const Expr *expr)
{
    do {
        expr = expr->parent;
    } while (expr != NULL && !expr_is_aggregate(expr));
    return expr;
}

const Expr *
expr_meaning(const Expr *expr)
{
    return expr->item != NULL ? expr->item : expr;
}

const Column *
expr_compared_column(const Expr *literal)
{
    const Expr *comparison = literal->parent;
    if (literal->kind != EXPR_STRING || comparison == NULL || comparison->kind != EXPR_OPERATOR)
        return NULL;
    gboolean is_plain_like =
        (expr_is(comparison, "like") || expr_is(comparison, "ilike")) && strpbrk(literal->text, "%_") == NULL;
    if (!is_plain_like && !expr_is(comparison, "=") && !expr_is(comparison, "<>") &&
        !expr_is(comparison, "in"))
        return NULL;
    return expr_arg(comparison, expr_arg(comparison, 0) == literal ? 1 : 0)->column;
}

const Token *
expr_name_start(const Expr *expr)
{
    const Token *start = expr->name;
    while (start > expr->first && token_is(start - 1, "."))
        start -= 2;
    return start;
}

const Select *
select_naming_columns(const Select *query)
{
    while (query->form == SELECT_NESTED)
        query = ((const Relation *)query->relations->pdata[0])->query;
    return query->form != SELECT_VALUES ? query : NULL;
}

void
expr_append_source(GString *out, const Expr *expr)
{
    g_string_append_len(out, expr->first->start, expr->last->start + expr->last->length - expr->first->start);
}

gboolean
sql_sorts(const Dialect *dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    int depth = 0;
    for (const Token *token = (Token *)tokens->data; token->kind != TOKEN_END; token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0 && token_is(token, "order") && token_is(token + 1, "by"))
            return TRUE;
    }
    return FALSE;
}
