/* A place in a statement's tokens, for walk_tokens(). An offset counts tokens from it, either way. */
#pragma once

#include "sql/guard/inspection.h"

/* The walk within one pair of parentheses, or outside them all. */
typedef struct {
    Inspection *inspection;
    guint at;
    gboolean in_select; /* else a FROM is that of EXTRACT, TRIM or SUBSTRING */
    gboolean in_tables; /* a comma brings another table */
} TokenCursor;

const Token *cursor_peek(const TokenCursor *cursor, int offset);

/* Whether that token is this symbol or keyword, or one of these. A word after a dot is no keyword. */
gboolean cursor_sees(const TokenCursor *cursor, int offset, const char *text);
gboolean cursor_sees_any(const TokenCursor *cursor, int offset, const char *wordlist);

/* SQLite takes a string for a name wherever only a name may stand. */
gboolean cursor_sees_name(const TokenCursor *cursor, int offset);

/* Passes the token if it is `text`. */
gboolean cursor_take(TokenCursor *cursor, const char *text);

/* Passes the token, and returns its value for the caller to free. */
char *cursor_take_name(TokenCursor *cursor);

/* Fails with a syntax error: `what` was expected here. */
gboolean cursor_fail(const TokenCursor *cursor, const char *what);

/* Passes names with commas between them. */
void cursor_skip_name_list(TokenCursor *cursor);

/* Passes a list of plain names in parentheses, if there is one. */
gboolean cursor_skip_names(TokenCursor *cursor);
