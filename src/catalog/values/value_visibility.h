/*
 * Asks the database whether a user may see a stored value. The index holds the values of all rows, so where
 * rows are hidden it only proposes. Thread-safe.
 */
#pragma once

#include <stdatomic.h>

#include "db/db.h"

typedef struct ValueVisibility ValueVisibility;

/*
 * What it learns holds for `seconds`, and only until the monotonic time in `changed_at` passes it. The
 * pointers, and those in `scope`, must outlive it.
 */
ValueVisibility *value_visibility_new(DbPool *pool, SqlScope scope, double seconds,
                                      const _Atomic gint64 *changed_at);
void value_visibility_free(ValueVisibility *visibility);

/* FALSE in any doubt. `value` is the index's own text, for it is remembered by its address. */
gboolean value_is_visible(ValueVisibility *visibility, const Column *column, const char *value);
