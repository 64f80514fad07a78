/*
 * What the guard's steps share while they look at one query. A step that returns FALSE or NULL has set
 * `error`.
 */
#pragma once

#include "sql/guard/guard.h"
#include "sql/tree/parse.h"

typedef struct {
    const SqlScope *scope;
    const Dialect *dialect;
    /* At first only tokens. tables_check() then gives each relation that reads a table its `table`. */
    SqlTree *tree;
    GError **error;
} Inspection;

/* A name as a message shows it, cut if it is long. `schema_name` may be NULL. */
char *inspection_show_name(const char *schema_name, const char *name);

/* Fails with ERROR_SQL, saying that `expected` should have stood at `token`. */
gboolean inspection_fail_syntax(const Inspection *inspection, const Token *token, const char *expected);

/* Fails with ERROR_SQL_REFUSED, for `what` the query holds. */
gboolean inspection_refuse(const Inspection *inspection, const char *what);

/* The name that the engine reads at `token`, for the caller to free; NULL for NULL. */
char *inspection_name(const Inspection *inspection, const Token *token);

/* The table in scope that the engine would take this name for, or NULL. `schema_name` may be NULL. */
const Table *inspection_find_table(const Inspection *inspection, const char *schema_name, const char *name);
