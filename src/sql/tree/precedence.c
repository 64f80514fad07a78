#include "sql/tree/precedence.h"

#include "sql/wordlist.h"

static Precedence
operator_precedence(const char *text, gsize length)
{
    static const struct {
        const char *operators;
        Precedence precedence;
    } levels[] = {
        { " or xor ", PRECEDENCE_OR },
        { " and ", PRECEDENCE_AND },
        { " not ", PRECEDENCE_NOT },
        { " = <> != < <= > >= between glob ilike in is isnull like notnull regexp rlike similar ",
          PRECEDENCE_COMPARISON },
        { " + - ", PRECEDENCE_SUM },
        { " * / % div mod ", PRECEDENCE_PRODUCT },
        { " at collate ", PRECEDENCE_OTHER },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (wordlist_has(levels[i].operators, text, length))
            return levels[i].precedence;
    }
    /* MySQL reads || as OR, so in doubt a symbol binds least of all. */
    return g_ascii_ispunct(*text) && strchr(".,{}", *text) == NULL ? PRECEDENCE_OR : PRECEDENCE_ATOM;
}

/* That of its loosest operator outside all parentheses. */
static Precedence
template_precedence(const char *text, const Dialect *dialect)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, text);
    Precedence loosest = PRECEDENCE_ATOM;
    int depth = 0;
    for (const Token *token = (Token *)tokens->data; token->kind != TOKEN_END; token++) {
        depth += token_is(token, "(") || token_is(token, "case");
        if (depth == 0 && (token->kind == TOKEN_WORD || token->kind == TOKEN_SYMBOL))
            loosest = MIN(loosest, operator_precedence(token->start, token->length));
        depth -= token_is(token, ")") || token_is(token, "end");
    }
    return loosest;
}

Precedence
expr_precedence(const Expr *expr, const Dialect *dialect)
{
    if (expr->kind == EXPR_TEMPLATE)
        return template_precedence(expr->text, dialect);
    if (expr->kind == EXPR_NUMBER && *expr->text == '-')
        return PRECEDENCE_SUM;
    return expr->kind == EXPR_OPERATOR ? operator_precedence(expr->text, strlen(expr->text))
                                       : PRECEDENCE_ATOM;
}
