/* What the names in a term's SQL stand for: columns, whose tables it need not name, and other terms. */
#pragma once

#include "catalog/registry.h"
#include "knowledge/diagnostics.h"
#include "sql/tree/tree.h"

/* Terms by their names and synonyms. */
typedef GHashTable TermIndex;

TermIndex *term_index_new(const GPtrArray *terms);

/*
 * The term that `expr`, a part of a fragment's tree, stands for; or NULL. A column of that name comes first.
 */
Term *term_index_find(TermIndex *index, const Expr *expr);

/*
 * `sql`, whose tree is `tree`, with each term written out and each column outside a subquery written as
 * table.column. The terms that it names must have their SQL. Fills in the term's tables and columns. For a
 * name that is unknown or ambiguous it adds a diagnostic and returns NULL.
 */
char *term_write_out(Term *term, const char *sql, const SqlTree *tree, TermIndex *index,
                     Diagnostics *diagnostics);

void term_add_time(Term *term, TermTime time);
