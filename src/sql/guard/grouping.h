/*
 * PostgreSQL lets a primary key in GROUP BY stand for its table's other columns. The derived table that
 * replaces a restricted one has no key.
 */
#pragma once

#include "sql/tree/edits.h"
#include "sql/tree/tree.h"

/* Whether the query groups the rows of a restricted table, on an engine where that matters. */
gboolean grouping_may_need_columns(const SqlTree *tree);

/*
 * Adds the other columns in use wherever a GROUP BY has a restricted table's whole key. The groups stay the
 * same. The tree must be resolved.
 */
void grouping_complete(const SqlTree *tree, TokenEdits *edits);
