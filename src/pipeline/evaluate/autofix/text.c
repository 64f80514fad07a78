#include "pipeline/evaluate/autofix/autofix.h"
#include "pipeline/evaluate/autofix/token_fixer.h"

static const Token *
autofix_markdown_escape(TokenFixer *fixer, const Token *token)
{
    gboolean is_escape = *token->start == '\\' && (token->start[1] == '_' || token->start[1] == '*');
    if (!is_escape && (token->kind != TOKEN_QUOTED_NAME ||
                       g_strstr_len(token->start, (gssize)token->length, "\\_") == NULL))
        return token;
    rewrite_unescaped(&fixer->rewrite, token);
    repairs_add(fixer->repairs, "Markdown's backslashes were dropped.");
    return token;
}

static gboolean
stands_bare(const TokenFixer *fixer, const char *name)
{
    const Token *token = fixer->first;
    while (token->kind != TOKEN_END && !token_is(token, name))
        token++;
    return token->kind != TOKEN_END;
}

static const Token *
autofix_string_for_name(TokenFixer *fixer, const Token *token)
{
    if (token->kind != TOKEN_STRING || *token->start != '"' || token_fixer_stands_for_value(fixer, token) ||
        token_is(token - 1, "as"))
        return token;
    g_autofree char *name = token_value(token, fixer->dialect);
    gboolean may_be_table = token_is_any_of(token - 1, " from join ") || token_is(token + 1, ".");
    const char *spelling =
        may_be_table ? token_fixer_spelling_at(fixer, token, name) : token_fixer_column_spelling(fixer, name);
    gboolean is_last_argument = token_is(token - 1, ",") && token_is(token + 1, ")");
    if ((spelling != NULL || token_fixer_is_alias(fixer, name)) &&
        !(is_last_argument && stands_bare(fixer, name)))
        token_fixer_put_name(fixer, token, token, spelling != NULL ? spelling : name);
    return token;
}

char *
autofix_text(const Schema *schema, const char *sql, GPtrArray *repairs)
{
    const Dialect *dialect = schema->dialect;
    g_autofree char *plain = strchr(sql, '\\') != NULL
                                 ? token_fixer_walk(schema, dialect, sql, repairs, autofix_markdown_escape)
                                 : g_strdup(sql);
    return !sql_quotes_names_with(dialect, '"')
               ? token_fixer_walk(schema, dialect, plain, repairs, autofix_string_for_name)
               : g_steal_pointer(&plain);
}
