/* The guard's first step: all that can be told from tokens alone, before any parser sees the text. */
#pragma once

#include "sql/inspection.h"

/*
 * Leaves in `tokens` one statement that opens like a query, with no comment or semicolon, whose parentheses
 * match and whose tree is shallow enough to walk by recursion.
 */
gboolean screen_statement(Inspection *inspection);

/* Fails unless a query opens at that token. Any other kind of statement is refused by name. */
gboolean screen_query_start(const Inspection *inspection, guint index);
