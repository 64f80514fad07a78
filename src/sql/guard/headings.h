/* Some engines name a result column that has no alias after its text, so shadowing would show in it. */
#pragma once

#include "sql/tree/edits.h"
#include "sql/tree/tree.h"

/* Adds the user's own text as the alias of each result column that `edits` change. */
void headings_keep(const SqlTree *tree, TokenEdits *edits);
