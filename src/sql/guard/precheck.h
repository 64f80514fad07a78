/* The guard's first step: all that can be told from tokens alone, before they are parsed. */
#pragma once

#include "sql/guard/inspection.h"

/*
 * Leaves in the tree's tokens one statement that opens like a query, with no comment or semicolon, whose
 * parentheses match, and which is not too deep for an engine.
 */
gboolean precheck_statement(const Inspection *inspection);
