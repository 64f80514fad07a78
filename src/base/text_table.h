/* Lays texts out in columns, for a font of fixed width. */
#pragma once

#include <glib.h>

/*
 * `texts` holds char * with no line breaks: the headings, and then the cells row after row. `is_right`, which
 * may be NULL, says of each of the `count` columns whether it is aligned to the right. With `has_totals` the
 * last row is ruled off. The caller frees the lines.
 */
char *text_table(const GPtrArray *texts, guint count, const gboolean *is_right, gboolean has_totals);
