/* Paths along foreign keys. */
#pragma once

#include "sql/schema.h"

/*
 * The ForeignKeys, borrowed, that connect `tables` through the fewest others, declared keys before
 * inferred ones. A table more than `max_hops` keys away from all the rest stays unconnected.
 */
GPtrArray *joins_connect(const GPtrArray *tables, guint max_hops);

/* Whether some key, in either direction, pairs these two columns. */
gboolean joins_pair(const Column *a, const Column *b);
