#include "pipeline/evaluate/mend.h"
#include "pipeline/evaluate/mending.h"

static const Token *
mend_markdown_escape(Mending *mending, const Token *token)
{
    gboolean is_escape = *token->start == '\\' && (token->start[1] == '_' || token->start[1] == '*');
    if (!is_escape && (token->kind != TOKEN_QUOTED_NAME ||
                       g_strstr_len(token->start, (gssize)token->length, "\\_") == NULL))
        return token;
    g_autoptr(GString) text = g_string_new_len(token->start, (gssize)token->length);
    g_string_replace(text, "\\", "", 0);
    g_string_append(rewrite_replace(&mending->rewrite, token, token), text->str);
    repairs_add(mending->repairs, "Markdown's backslashes were dropped.");
    return token;
}

static gboolean
stands_bare(const Mending *mending, const char *name)
{
    const Token *token = mending->first;
    while (token->kind != TOKEN_END && !token_is(token, name))
        token++;
    return token->kind != TOKEN_END;
}

static const Token *
mend_mysql_string(Mending *mending, const Token *token)
{
    if (token->kind != TOKEN_STRING || *token->start != '"' || mending_stands_for_value(mending, token) ||
        token_is(token - 1, "as"))
        return token;
    g_autofree char *name = token_value(token, mending->dialect);
    gboolean may_be_table = token_is_any_of(token - 1, " from join ") || token_is(token + 1, ".");
    const char *spelling =
        may_be_table ? mending_spelling_at(mending, token, name) : mending_column_spelling(mending, name);
    gboolean is_last_argument = token_is(token - 1, ",") && token_is(token + 1, ")");
    if ((spelling != NULL || mending_is_alias(mending, name)) &&
        !(is_last_argument && stands_bare(mending, name)))
        mending_put_name(mending, token, token, spelling != NULL ? spelling : name);
    return token;
}

char *
mend_text(const Schema *schema, const char *sql, GPtrArray *repairs)
{
    SqlDialect dialect = schema->dialect;
    g_autofree char *plain = strchr(sql, '\\') != NULL
                                 ? mending_walk(schema, dialect, sql, repairs, mend_markdown_escape)
                                 : g_strdup(sql);
    return dialect == SQL_MYSQL ? mending_walk(schema, dialect, plain, repairs, mend_mysql_string)
                                : g_steal_pointer(&plain);
}
