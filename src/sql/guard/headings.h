/* MySQL and SQLite name a result column that has no alias after its text, so shadowing would show in it. */
#pragma once

#include "sql/guard/inspection.h"

/*
 * Adds to `edits`, which holds each token's replacement or NULL, the user's own text as the alias of each
 * result column that they change. A column that ends in a word may have an alias already, and is left alone.
 */
void headings_keep(const Inspection *inspection, GPtrArray *edits);
