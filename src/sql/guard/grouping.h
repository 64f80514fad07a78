/* PostgreSQL lets a primary key in GROUP BY stand for its table's other columns. A shadow has no key. */
#pragma once

#include "sql/tree/edits.h"
#include "sql/tree/tree.h"

/* Adds the other columns in use wherever a GROUP BY has a restricted table's whole key. The groups stay the
 * same. */
void grouping_complete(SqlTree *tree, TokenEdits *edits);
