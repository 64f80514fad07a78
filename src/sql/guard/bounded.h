/*
 * Whether a query's joins can multiply rows. If they can, a user could make a hidden row that meets some test
 * cost so much that the query times out, and so learn that the row meets it.
 */
#pragma once

#include "sql/tree/tree.h"

/*
 * Whether all of its tables, those of subqueries too, are so joined by unique columns that they give no more
 * rows than the largest has. The tree must be resolved.
 */
gboolean joins_are_bounded(const SqlTree *tree);
