/* For repairs that go token by token, because the SQL may not parse. */
#pragma once

#include "sql/schema.h"
#include "sql/syntax/rewrite.h"

typedef struct {
    const Schema *schema;
    SqlDialect dialect; /* that it is read as */
    GArray *tokens;
    const Token *first;
    GPtrArray *tables; /* that it seems to name */
    Rewrite rewrite;
    GPtrArray *repairs;
} Mending;

/* Mends at a token, and returns the last one that it used. It may look one token back and ahead. */
typedef const Token *(*MendingStep)(Mending *mending, const Token *token);

/* Returns `sql` as the steps leave it. */
char *mending_walk(const Schema *schema, SqlDialect read_as, const char *sql, GPtrArray *repairs,
                   MendingStep step);

/* Puts `name`, quoted as the engine needs, in place of the tokens. */
void mending_put_name(Mending *mending, const Token *first, const Token *last, const char *name);

/* Each may return NULL. Of several spellings of a column, the one given wins. */
const Table *mending_table_at(const Mending *mending, const Token *token);
const char *mending_column_spelling(const Mending *mending, const char *name);
const char *mending_spelling_at(const Mending *mending, const Token *token, const char *name);

gboolean mending_stands_for_value(const Mending *mending, const Token *token);
gboolean mending_is_alias(const Mending *mending, const char *name);

/* `wordlist` is as for wordlist_has(). */
gboolean token_is_any_of(const Token *token, const char *wordlist);

/* Adds a copy of `sentence`, unless it is there already. */
void repairs_add(GPtrArray *repairs, const char *sentence);
