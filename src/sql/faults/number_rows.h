/* Numbers the rows of a grouped query before they are grouped, so that its aggregates can pass some over. */
#pragma once

#include "sql/faults/suspect.h"

/*
 * Moves the FROM and WHERE clauses of `select` into a subquery that has the further result columns `numbers`,
 * such as "ROW_NUMBER() OVER (…) AS nth", and has the other clauses read from that. `after` follows the
 * subquery. FALSE, with `edits` of no more use, if the query is not one that this can be done to.
 */
gboolean select_number_rows(TokenEdits *edits, const Select *select, const char *numbers, const char *after);

/* Appends the keys that it groups by, with commas between. */
void select_append_keys(GString *out, const Select *select);
