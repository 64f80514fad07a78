/*
 * Tells whether a user has lost sight of some rows of a table since an answer was made.
 *
 * Where the row filter's text has changed, the database is asked whether the old filter admits a row that the
 * new one does not. But a filter that reads a table of memberships can narrow with no change to its text. So
 * the values that such a filter admits, such as the user's regions, are recorded as "key sets", and looked
 * for again later.
 */
#pragma once

#include "pipeline/rights/source_view.h"

typedef enum { ROWS_KEPT, ROWS_LOST, ROWS_UNCHECKED } RowsVerdict;

/*
 * Appends the key sets of `table` to the array `sets`. A filter that reads only the table's own row needs
 * none.
 */
void visible_rows_note(const SourceView *view, const Table *table, json_object *sets);

/* Whether each key in the set is still visible, or else is in no row any more. */
RowsVerdict visible_rows_check_set(const SourceView *view, json_object *set);

/* Whether the filter of `table` admits all that `old_filter` does. NULL stands for no filter. */
RowsVerdict visible_rows_check_filter(const SourceView *view, const Table *table, const char *old_filter);
