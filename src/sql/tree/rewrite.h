/*
 * Copies SQL from left to right, replacing some of its tokens and keeping all between them. Replacements must
 * come in the order of the text. Those that take tokens need no tree, and so serve SQL that does not parse.
 */
#pragma once

#include "sql/tree/tree.h"

typedef struct {
    const char *rest;
    GString *out;
} Rewrite;

Rewrite rewrite_begin(const char *sql);

/* Drops the tokens from `first` to `last`, and returns the text to append their replacement to. */
GString *rewrite_replace(Rewrite *rewrite, const Token *first, const Token *last);

/* Each quotes as the dialect needs. */
void rewrite_name(Rewrite *rewrite, const Token *first, const Token *last, const Dialect *dialect,
                  const char *name);
void rewrite_string(Rewrite *rewrite, const Token *token, const Dialect *dialect, const char *text);
void rewrite_table(Rewrite *rewrite, const Token *token, const Dialect *dialect, const Table *table);

/* Gives a string or a number another value. What is no number is quoted, whatever the token was. */
void rewrite_constant(Rewrite *rewrite, const Token *token, const Dialect *dialect, const char *value);

/* Drops the token's backslashes. */
void rewrite_unescaped(Rewrite *rewrite, const Token *token);

/* Has a relation read `table`. Its old name stays on as an alias, for the columns that it qualifies. */
void rewrite_relation(Rewrite *rewrite, const Relation *relation, const Table *table);

/* Writes table.column for an EXPR_COLUMN. */
void rewrite_column(Rewrite *rewrite, const Expr *expr, const Column *column);

/* Writes a column of `holder`, a relation of the same query; with its qualifier if there are several. */
void rewrite_column_of(Rewrite *rewrite, const Expr *expr, const Relation *holder, const Column *column);

/* Writes `sql` in parentheses. */
void rewrite_enclosed(Rewrite *rewrite, const Expr *expr, const char *sql);

/*
 * Compares with all of `strings` instead of with `literal`, by IN or NOT IN where there are several. Where a
 * list cannot stand, only the first is used.
 */
void rewrite_compared_string(Rewrite *rewrite, const Expr *literal, const GPtrArray *strings);

/* The new SQL, for the caller to free. */
char *rewrite_finish(Rewrite *rewrite);
