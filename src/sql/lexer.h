/* Splits SQL into tokens exactly where its engine would. It never fails. */
#pragma once

#include <glib.h>

#include "sql/dialect.h"

typedef enum {
    TOKEN_WORD, /* a keyword or a bare name */
    TOKEN_QUOTED_NAME,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_SYMBOL, /* an operator, or one of ( ) , . ; */
    TOKEN_PARAMETER,
    TOKEN_COMMENT,
    TOKEN_INVALID, /* a quote or a comment that is never closed, or a stray character */
    TOKEN_END,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start; /* in the SQL that was lexed, quotes included */
    gsize length;
} Token;

/* An array of Token, without comments, whose last is TOKEN_END. It points into `sql`. */
GArray *sql_lex(const Dialect *dialect, const char *sql);

/* The same with the comments kept. */
GArray *sql_lex_with_comments(const Dialect *dialect, const char *sql);

/* Whether it is this word, in any case, or this symbol. Never true of a quoted name or a string. */
gboolean token_is(const Token *token, const char *text);

/* Whether it is one of `texts`, which end with NULL. */
gboolean token_is_any(const Token *token, const char *const *texts);

/* Whether it is a bare word of a list in the form of wordlist.h. */
gboolean token_is_listed(const Token *token, const char *wordlist);

/* Whether it is a word or a quoted name. */
gboolean token_is_name(const Token *token);

/* Whether it is `name`, bare or quoted, in any case. */
gboolean token_names(const Token *token, const Dialect *dialect, const char *name);

/* What a name or a string says, with quotes and escapes undone; for other tokens, their text. */
char *token_value(const Token *token, const Dialect *dialect);

/* The value of a name as the engine looks it up: perhaps in lower case, or cut short. */
char *token_name(const Token *token, const Dialect *dialect);

/*
 * What stands before the dot before `name`, as Table.schema spells it: with the catalog, if the dialect has
 * them. NULL if nothing does. `first` is the text's first token.
 */
char *token_schema(const Token *name, const Token *first, const Dialect *dialect);

/* The tokens from `first` to `last` as they are written, with one space for each gap or comment. */
char *tokens_text(const Token *first, const Token *last);
