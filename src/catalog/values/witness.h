/*
 * Asks the database whether a user may see a stored value. The index holds the values of all rows, so where
 * rows are hidden it only proposes. Thread-safe.
 */
#pragma once

#include <stdatomic.h>

#include "db/db.h"

typedef struct Witness Witness;

/*
 * What it learns holds for `seconds`, and only until the monotonic time in `changed_at` passes it. The
 * pointers, and those in `scope`, must outlive it.
 */
Witness *witness_new(DbPool *pool, SqlScope scope, double seconds, const _Atomic gint64 *changed_at);
void witness_free(Witness *witness);

/* FALSE in any doubt. `value` is the index's own text, for it is remembered by its address. */
gboolean witness_sees(Witness *witness, const Column *column, const char *value);
