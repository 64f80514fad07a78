/* Faults that the data or the tree shows. A query with one that cannot be mended is never the answer. */
#pragma once

#include "pipeline/run.h"

/*
 * Checks a model's query, whether it ran or failed. It may replace the SQL and the rows, and records a test
 * for each kind of fault that the query could have had. What may be meant, or could not be checked, is a
 * hint.
 */
void proofs_check(Run *run, Candidate *candidate);

/* Checks it as proofs_check() does, and says whether nothing was proven, mended or not. */
gboolean proofs_hold(Run *run, Candidate *candidate);

/*
 * For a model's query that is run again, on data that may have changed since. It is mended likewise, and the
 * run's notes say so. Fails with ERROR_CONFLICT if a fault is left.
 */
gboolean proofs_check_again(Run *run, Candidate *candidate, GError **error);
