/*
 * Tells whether a user has lost rows of a table. Where the filter's text has changed, the database says
 * whether the old one admits a row that the new one does not. But a filter that reads a table of memberships
 * narrows with no change to its text. So the values that it admits, such as the user's regions, are noted as
 * "key sets", and looked for again later.
 */
#pragma once

#include "pipeline/rights/source_view.h"

typedef enum { ROWS_KEPT, ROWS_LOST, ROWS_UNCHECKED } RowsVerdict;

/* Appends the key sets of `table` to the array `sets`. For a plain filter, or none, it adds none. */
void visible_rows_note(const SourceView *view, const Table *table, json_object *sets);

/* Whether each key in the set is still visible, or else is in no row any more. */
RowsVerdict visible_rows_check_set(const SourceView *view, json_object *set);

/* Whether the filter of `table` admits all that `old_filter` does. NULL stands for no filter. */
RowsVerdict visible_rows_check_filter(const SourceView *view, const Table *table, const char *old_filter);
