/* Which numbers of a parsed query keep their fraction when they are divided, and how to make them. */
#pragma once

#include "sql/tree/edits.h"
#include "sql/tree/tree.h"

/* Whether dividing it keeps all digits. FALSE in doubt. */
gboolean expr_has_fraction(const Expr *expr);

/*
 * Whether it is a quotient or an average that the engine rounds to the places of its decimals, so that
 * 1.0 / 3 is 0.3. Unlike a division of whole numbers, that is never meant.
 */
gboolean expr_rounds_decimals(const Expr *expr);

/* Makes a quotient or an average keep its digits. */
void edits_keep_fraction(TokenEdits *edits, const Expr *expr);

/* The query with that done wherever it rounds decimals, for the caller to free; NULL if it nowhere does. */
char *sql_without_rounding(const SqlTree *tree);
