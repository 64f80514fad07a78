/* Takes a part of a query out of it, as SQL that could define a term: with every column as table.column. */
#pragma once

#include "sql/tree/tree.h"

/*
 * Each gives NULL if the query has no such part, or if the part means nothing alone: where it reads
 * subqueries, or a table twice. The caller frees the text.
 */

/* Its WHERE clause. */
char *excerpt_condition(const SqlTree *tree);

/*
 * Its first result column that aggregates, with `condition`, or else the WHERE clause, moved into each
 * aggregate.
 */
char *excerpt_measure(const SqlTree *tree, const char *condition);

/* Never NULL: the condition that `key` is among the values which the query `sql` gives. */
char *excerpt_membership(const Dialect *dialect, const Column *key, const char *sql);
