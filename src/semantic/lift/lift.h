/*
 * Finds the Query that a piece of SQL stands for: the compiler's work, the other way round.
 *
 * The query means what the SQL means on any rows and on any day, but for the conventions that all queries
 * follow: docs/query.md lists them. SQL that a query cannot say in full is refused, never approximated.
 */
#pragma once

#include "db/rows.h"
#include "semantic/compile.h"
#include "sql/tree/tree.h"

/* It lives in the context's arena. */
typedef struct {
    const Query *query; /* it reads back from its JSON */
    CompiledQuery compiled;
    List columns; /* private: where each column of the SQL is in the query's result */
} Lifted;

/*
 * `words` are the question that `sql` answers on the day of the context's clock. A date that they explain, as
 * "last month" does, becomes a period that moves. If they are NULL, every date stays as it is written.
 *
 * It runs nothing. Fails with ERROR_BAD_REQUEST and a phrase that says what no query can express.
 */
gboolean sql_lift(QueryContext *context, const char *sql, const char *words, Lifted *lifted, GError **error);

/* The same for SQL that was parsed with the context's schema. `tree` is NULL if that failed. */
gboolean sql_tree_lift(QueryContext *context, const SqlTree *tree, const char *words, Lifted *lifted,
                       GError **error);

/* For each column of the SQL, its place in the query's result; or -1. They live in `arena`. */
const int *lifted_places(Arena *arena, const Lifted *lifted);

/*
 * Whether the query gave the rows that the SQL did. The order of rows and columns does not count, nor how a
 * period or a band is spelt, nor digits that the SQL rounded away. FALSE if either was truncated.
 */
gboolean lifted_rows_agree(const Lifted *lifted, const Rows *of_sql, const Rows *of_query);
