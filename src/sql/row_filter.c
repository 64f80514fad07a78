#include "sql/row_filter.h"

#include <string.h>

#include "sql/lexer.h"

#define PLACEHOLDER ":user"

/* It is one token in SQLite, and a colon and a word elsewhere. */
static gboolean
begins_placeholder(const Token *token)
{
    if (g_ascii_strncasecmp(token->start, PLACEHOLDER, strlen(PLACEHOLDER)) != 0)
        return FALSE;
    return token->length == strlen(PLACEHOLDER) || (token->length == 1 && token_is(token + 1, "user"));
}

gboolean
row_filter_names_user(SqlDialect dialect, const char *filter)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, filter);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (begins_placeholder(token))
            return TRUE;
    }
    return FALSE;
}

/* The parentheses keep the string from joining a neighbour, or taking a prefix such as E. */
static void
append_user(GString *sql, SqlDialect dialect, const char *user)
{
    g_string_append(sql, " (");
    if (user != NULL)
        sql_append_string(sql, dialect, user);
    else
        g_string_append(sql, "NULL");
    g_string_append(sql, ") ");
}

void
row_filter_append(GString *sql, SqlDialect dialect, const char *filter, const char *user)
{
    g_string_append(sql, " WHERE (");
    g_autoptr(GArray) tokens = sql_lex(dialect, filter);
    const char *copied_to = filter;
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (!begins_placeholder(token))
            continue;
        g_string_append_len(sql, copied_to, token->start - copied_to);
        append_user(sql, dialect, user);
        copied_to = token->start + strlen(PLACEHOLDER);
    }
    /* The line break ends any comment in it. */
    g_string_append_printf(sql, "%s\n) ", copied_to);
}
