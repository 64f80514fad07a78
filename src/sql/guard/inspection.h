/*
 * What the guard's steps share while they look at one query: screen, then a walk, then shadow.
 * A step that returns FALSE or NULL has set `error`.
 */
#pragma once

#include "sql/guard/guard.h"
#include "sql/lexer.h"

/* A query that WITH names. */
typedef struct {
    char *name;
    guint number;    /* unique within the statement */
    guint token;     /* of its name */
    gpointer parsed; /* the walk's own note of its definition */
} Cte;

/* A place where the query reads a table or a Cte. Spans are of tokens, and leave out their `end`. */
typedef struct {
    char *name;
    const Table *table; /* or else `cte` */
    const Cte *cte;
    guint first, end;
    guint hints_first, hints_end; /* index hints */
    gboolean has_alias;
    gboolean has_options; /* TABLESAMPLE, PARTITION and such, which only a real table takes */
    gboolean only;        /* PostgreSQL's ONLY */
} Reference;

typedef struct {
    const SqlScope *scope;
    const Dialect *dialect;
    GArray *tokens;          /* the statement, without semicolons, then TOKEN_END */
    GPtrArray *ctes;         /* Cte, all of them */
    GPtrArray *visible_ctes; /* those in reach where the walk stands, the innermost last */
    GPtrArray *references;   /* Reference */
    GError **error;
} Inspection;

void inspection_init(Inspection *inspection, const SqlScope *scope, const char *sql, GError **error);
void inspection_clear(Inspection *inspection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inspection, inspection_clear)

/* TOKEN_END for an index off either end, so callers may look around freely. */
const Token *inspection_token(const Inspection *inspection, guint index);
gboolean inspection_token_is(const Inspection *inspection, guint index, const char *text);
/* Whether that token is a bare word of the wordlist. */
gboolean inspection_token_in(const Inspection *inspection, guint index, const char *wordlist);
/* Whether any token is this bare word. */
gboolean inspection_has_word(const Inspection *inspection, const char *word);

/* A name as a message shows it, cut if it is long. `schema_name` may be NULL. */
char *inspection_show_name(const char *schema_name, const char *name);

/* Fails with ERROR_SQL, saying that `expected` should have stood at that token. */
gboolean inspection_fail_syntax(const Inspection *inspection, guint index, const char *expected);

/* Fails with ERROR_SQL_REFUSED, for `what` the query holds. */
gboolean inspection_refuse(const Inspection *inspection, const char *what);

/* It is not visible until the walk adds it to `visible_ctes`. */
Cte *inspection_add_cte(Inspection *inspection, const char *name, guint token, gpointer parsed);

/* The table in scope that the engine would take this name for, or NULL. `schema_name` may be NULL. */
const Table *inspection_find_table(const Inspection *inspection, const char *schema_name, const char *name);

/* Resolves a name to a visible Cte or a table in scope, or fails. The walk fills in where it stands. */
Reference *inspection_add_reference(Inspection *inspection, const char *schema_name, const char *name);
