/*
 * Finds a hidden credential that a view shows under another name, by comparing values. This is for views
 * whose definition does not tell: the engine withholds it, or it calls a function.
 */
#pragma once

#include "catalog/hiding/screen.h"

/*
 * The hidden credentials, as Columns of the described schema, that `table` may show. Empty for most tables.
 */
GPtrArray *copies_possible_in(Screen *screen, const Table *table);

/* Reads the values of those Columns, unless the screen has them already. It keeps only their hashes. */
gboolean copies_read_originals(Screen *screen, const GPtrArray *originals, Deadline deadline, GError **error);

/* Whether a column of `rows` holds the values of one of them. */
gboolean copies_are_in(const Screen *screen, const GPtrArray *originals, const Rows *rows, guint column);
