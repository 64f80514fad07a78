/* Small facts about some SQL that its tokens tell, so that it need not be valid or a whole query. */
#pragma once

#include "sql/dialect.h"

/* A measure of its length that spacing and comments do not change. */
guint sql_count_tokens(const Dialect *dialect, const char *sql);

/* Whether `name` stands in it as a name, bare or quoted, in any case. */
gboolean sql_mentions(const Dialect *dialect, const char *sql, const char *name);

/*
 * How often a condition looks beyond its own row: in a subquery, or through one of `functions`, which may be
 * NULL and whose names may have a schema.
 */
guint sql_count_lookups(const Dialect *dialect, const char *condition, GStrv functions);

/* A copy without the semicolons and comments at its end. */
char *sql_trim_end(const Dialect *dialect, const char *sql);

/* Whether both make one scan of one table, and differ only in spacing, headings and columns' qualifiers. */
gboolean sql_differs_only_in_names(const Dialect *dialect, const char *first, const char *second);
