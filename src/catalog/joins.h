/* Paths along foreign keys. */
#pragma once

#include "sql/schema.h"

/*
 * The ForeignKeys, borrowed, that connect `tables` through the fewest others, declared keys before
 * inferred ones. A table more than `max_hops` keys away from all the rest stays unconnected. The keys of the
 * preferred paths among them come last.
 */
GPtrArray *joins_connect(const GPtrArray *tables, guint max_hops);

/* Whether some key, in either direction, pairs these two columns. */
gboolean joins_pair(const Column *a, const Column *b);

/* The first key that `column` holds, alone or with others; or NULL. */
const ForeignKey *joins_key_from(const Column *column);

/* Adds a key of one column to a schema that is being built, unless the two are paired already. */
void joins_add(Schema *schema, Column *from, Column *to, KeyOrigin origin);
