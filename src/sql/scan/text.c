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

/* NULL where a heading or a qualifier could change what the query means. */
static char *
without_names(const Dialect *dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    g_autoptr(GString) kept = g_string_new(NULL);
    int depth = 0;
    gboolean in_from = FALSE;
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        depth += token_is(token, "(") - token_is(token, ")");
        in_from = depth == 0 && (token_is(token, "from") || (in_from && !token_is(token, "where")));
        if (token_is_listed(token, " group having join order ") || (in_from && token_is(token, ",")) ||
            (kept->len > 0 && token_is(token, "select")))
            return NULL;
        if ((depth == 0 && token_is(token, "as") && token_is_name(token + 1)) ||
            (!in_from && token_is_name(token) && token_is(token + 1, ".")))
            token++;
        else
            g_string_append_c(g_string_append_len(kept, token->start, (gssize)token->length), ' ');
    }
    return g_strdup(kept->str);
}

gboolean
sql_differs_only_in_names(const Dialect *dialect, const char *first, const char *second)
{
    g_autofree char *one = without_names(dialect, first);
    g_autofree char *other = one != NULL ? without_names(dialect, second) : NULL;
    return other != NULL && g_str_equal(one, other);
}
