/*
 * Turns a Query into SQL for its registry's engine. These hold on every engine:
 * - Each aggregate is computed at its own table, so no join inflates it or drops its rows.
 * - A condition and its negation together cover every row exactly once.
 * - Rows with no value form a group of their own.
 * - A quotient keeps its fraction, and is NULL where the divisor is 0.
 * - Periods and grains go by one clock. Comparisons and windows count periods with no rows, but list none.
 * - Conditions on dates leave the column bare, so that an index can serve them.
 */
#pragma once

#include "semantic/query.h"

/* It lives in the context's arena. */
typedef struct {
    const char *sql;
    List marks; /* Column: those by which deleted and test rows were left out */
    /*
     * One line that names the time columns, marks and keys which were taken from the schema. If it changes,
     * the same query has come to mean something else.
     */
    const char *inferred;
} CompiledQuery;

/* Fails with ERROR_BAD_REQUEST, in words that suit whoever asked, if the query has no one meaning. */
gboolean query_compile(QueryContext *context, const Query *query, CompiledQuery *compiled, GError **error);

/*
 * For a query that keeps the first of sorted rows: SQL for those, less the first `skipped`, and for up to
 * `more` after them. Its last `key_count` columns are what they are sorted by. NULL for any other query.
 */
const char *query_compile_ties(QueryContext *context, const Query *query, guint skipped, guint more,
                               guint *key_count);
