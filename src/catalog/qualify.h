/* Finds the columns in a piece of SQL that has no FROM of its own. */
#pragma once

#include "catalog/registry.h"
#include "knowledge/diagnostics.h"
#include "sql/lexer.h"

/*
 * The text of `tokens`, with each column outside a subquery written as table.column. Fills the term's
 * tables and columns. For a name that is unknown or ambiguous it adds a misfit and returns NULL.
 */
char *qualify_columns(const Token *tokens, const Schema *schema, Term *term, Diagnostics *diagnostics);

gboolean qualify_begins_query(const Token *token);

/* The ")" that closes the "(" at `open`, or the last token if none does. */
const Token *qualify_closing(const Token *open);
