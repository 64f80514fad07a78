/*
 * SQL that may be less than a query, as people write it to define a word: an expression, perhaps with clauses
 * after it such as WHERE, but with no FROM. A whole query will do too. The caller frees what is returned.
 */
#pragma once

#include "base/arena.h"
#include "sql/tree/tree.h"

/*
 * `sql` on one line, without comments, a leading WHERE or HAVING, or closing semicolons. A reserved word that
 * can only be one of the schema's columns gets its quotes.
 */
char *fragment_tidy(const Schema *schema, const char *sql);

/* As sql_tree_parse(). The expression is the root's first item, and its columns are not resolved. */
SqlTree *fragment_parse(const Schema *schema, const char *sql);

/* Whether it says for itself which tables it reads. */
gboolean fragment_is_query(const SqlTree *tree);

/* Whether it is one expression and nothing more. */
gboolean fragment_is_expression(const SqlTree *tree);

/* "orders.total", with any quotes and schema that it needs. */
char *fragment_of_column(const Dialect *dialect, const Column *column);

/* The day of a column of dates or times. */
char *fragment_of_day(const Dialect *dialect, const Column *column);

/* A value of the table that no row lacks, so that its COUNT is the number of rows. */
char *fragment_of_row(const Dialect *dialect, const Table *table);

/* One of a Dialect's templates with texts in its holes. `second` may be NULL. */
char *fragment_fill(SqlTemplate template, const char *first, const char *second);

/* A test that the column has one of `values`, which are char and at least one; or that it has another. */
char *fragment_of_test(const Dialect *dialect, const Column *column, List values, gboolean negated);

/* A query of the fragment over `tables`. If the fragment does not parse, neither does the query. */
char *fragment_to_query(const Dialect *dialect, const char *sql, const GPtrArray *tables);
