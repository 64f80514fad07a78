#include "sql/scan/text.h"

#include <string.h>

#include "sql/lexer.h"

guint
sql_count_tokens(const Dialect *dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    return tokens->len - 1;
}

gboolean
sql_mentions(const Dialect *dialect, const char *sql, const char *name)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (token_names(token, dialect, name))
            return TRUE;
    }
    return FALSE;
}

guint
sql_count_lookups(const Dialect *dialect, const char *condition, GStrv functions)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, condition);
    guint count = 0;
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        count +=
            token_is_listed(token, " select table ") || (token_is(token, "in") && token_is_name(token + 1));
        for (GStrv function = functions; function != NULL && *function != NULL; function++) {
            const char *dot = strrchr(*function, '.');
            count += token_names(token, dialect, dot != NULL ? dot + 1 : *function);
        }
    }
    return count;
}

char *
sql_trim_end(const Dialect *dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    const char *end = sql;
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (!token_is(token, ";"))
            end = token->start + token->length;
    }
    return g_strndup(sql, end - sql);
}
