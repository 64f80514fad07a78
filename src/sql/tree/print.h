/*
 * Writes a tree as SQL in its schema's dialect. What was built is laid out for people to read, and what was
 * parsed keeps its words, without comments. The caller frees the text.
 */
#pragma once

#include "sql/tree/tree.h"

/* The query `root`, after the tree's WITH queries. */
char *select_print(const Select *root);

/*
 * The text of a parsed expression as a template for sql_template(). `holes` are Exprs inside it, none inside
 * another; the first becomes {0}.
 */
char *expr_to_template(const Expr *expr, const GPtrArray *holes);
