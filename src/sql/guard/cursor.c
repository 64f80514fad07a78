#include "sql/guard/cursor.h"

const Token *
cursor_peek(const TokenCursor *cursor, int offset)
{
    return inspection_token(cursor->inspection, cursor->at + offset);
}

static gboolean
is_qualified(const TokenCursor *cursor, int offset)
{
    return token_is_name(cursor_peek(cursor, offset)) && token_is(cursor_peek(cursor, offset - 1), ".");
}

gboolean
cursor_sees(const TokenCursor *cursor, int offset, const char *text)
{
    return token_is(cursor_peek(cursor, offset), text) && !is_qualified(cursor, offset);
}

gboolean
cursor_sees_any(const TokenCursor *cursor, int offset, const char *wordlist)
{
    return inspection_token_in(cursor->inspection, cursor->at + offset, wordlist) &&
           !is_qualified(cursor, offset);
}

gboolean
cursor_sees_name(const TokenCursor *cursor, int offset)
{
    const Token *token = cursor_peek(cursor, offset);
    return token_is_name(token) ||
           (token->kind == TOKEN_STRING && cursor->inspection->dialect == &dialect_sqlite);
}

gboolean
cursor_take(TokenCursor *cursor, const char *text)
{
    gboolean found = cursor_sees(cursor, 0, text);
    cursor->at += found;
    return found;
}

char *
cursor_take_name(TokenCursor *cursor)
{
    return token_value(inspection_token(cursor->inspection, cursor->at++), cursor->inspection->dialect);
}

gboolean
cursor_fail(const TokenCursor *cursor, const char *what)
{
    return inspection_fail_syntax(cursor->inspection, cursor->at, what);
}

void
cursor_skip_name_list(TokenCursor *cursor)
{
    do
        cursor->at += cursor_sees_name(cursor, 0);
    while (cursor_take(cursor, ","));
}

gboolean
cursor_skip_names(TokenCursor *cursor)
{
    if (!cursor_take(cursor, "("))
        return TRUE;
    cursor_skip_name_list(cursor);
    return cursor_take(cursor, ")") || cursor_fail(cursor, "a list of names");
}
