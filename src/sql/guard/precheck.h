/* The guard's first step: all that can be told from tokens alone, before any parser sees the text. */
#pragma once

#include "sql/guard/inspection.h"

/*
 * Leaves in `tokens` one statement that opens like a query, with no comment or semicolon, whose parentheses
 * match and whose tree is shallow enough to walk by recursion.
 */
gboolean precheck_statement(Inspection *inspection);

/* Fails unless a query opens at that token. Any other kind of statement is refused by name. */
gboolean precheck_query_start(const Inspection *inspection, guint index);
