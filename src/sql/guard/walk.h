/*
 * The guard's second step: goes through a screened statement, checks each call and clause, and notes each
 * Cte and Reference.
 */
#pragma once

#include "sql/guard/inspection.h"

/* PostgreSQL, by the server's own grammar. */
gboolean walk_tree(Inspection *inspection);

/* MySQL and SQLite, by as much of their grammar as tells tables and calls from all else. */
gboolean walk_tokens(Inspection *inspection);
