/*
 * Which parts of a query may meet a row that a filter hides. As in PostgreSQL's row security, those are the
 * leakproof ones: they cannot fail on any value, so no error tells of the row. Whatever is not known to be
 * leakproof is taken not to be. The tree must be resolved.
 */
#pragma once

#include "sql/tree/tree.h"

/* Whether nothing that the engine might work out before the filters can fail, so that no fence is needed. */
gboolean leakproof_query(const SqlTree *tree);

/*
 * Appends " AND (test)" for each leakproof test that the query's WHERE makes of this relation alone. Repeated
 * inside the fence, they change no result, and let the engine use its indexes.
 */
void leakproof_append_tests(GString *sql, const Relation *relation);
