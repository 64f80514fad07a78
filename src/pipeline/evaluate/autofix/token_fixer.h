/* For repairs that go token by token, because the SQL may not parse. */
#pragma once

#include "sql/schema.h"
#include "sql/tree/rewrite.h"

typedef struct {
    const Schema *schema;
    const Dialect *dialect; /* that it is read as */
    GArray *tokens;
    const Token *first;
    GPtrArray *tables; /* that it seems to name */
    Rewrite rewrite;
    GPtrArray *repairs;
} TokenFixer;

/* Mends at a token, and returns the last one that it used. It may look one token back and ahead. */
typedef const Token *(*TokenFix)(TokenFixer *fixer, const Token *token);

/* Returns `sql` as the steps leave it. */
char *token_fixer_walk(const Schema *schema, const Dialect *read_as, const char *sql, GPtrArray *repairs,
                       TokenFix step);

/* Puts `name`, quoted as the engine needs, in place of the tokens. */
void token_fixer_put_name(TokenFixer *fixer, const Token *first, const Token *last, const char *name);

/* Each may return NULL. Of several spellings of a column, the one given wins. */
const Table *token_fixer_table_at(const TokenFixer *fixer, const Token *token);
const char *token_fixer_column_spelling(const TokenFixer *fixer, const char *name);
const char *token_fixer_spelling_at(const TokenFixer *fixer, const Token *token, const char *name);

gboolean token_fixer_stands_for_value(const TokenFixer *fixer, const Token *token);
gboolean token_fixer_is_alias(const TokenFixer *fixer, const char *name);

/* `wordlist` is as for wordlist_has(). */
gboolean token_is_any_of(const Token *token, const char *wordlist);

/* Adds a copy of `sentence`, unless it is there already. */
void repairs_add(GPtrArray *repairs, const char *sentence);
