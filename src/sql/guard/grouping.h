/* PostgreSQL lets a primary key in GROUP BY stand for its table's other columns. A shadow has no key. */
#pragma once

#include "sql/guard/inspection.h"

/*
 * Adds to `edits`, which holds each token's replacement or NULL, the other columns in use wherever a GROUP BY
 * has a restricted table's whole key. The groups stay the same.
 */
void grouping_complete(const Inspection *inspection, GPtrArray *edits);
