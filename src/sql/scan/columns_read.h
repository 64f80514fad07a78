/* Which columns of a table some SQL reads, told from its tokens so that any syntax will do. */
#pragma once

#include "sql/schema.h"

/* The Columns, borrowed, that a query may read. Where the tokens leave it unclear, it gives too many. */
GPtrArray *columns_read_by_query(const Dialect *dialect, const char *sql, const Table *table);

/* The Columns, borrowed, that a row filter takes from `table`'s own row, and not from its subqueries'. */
GPtrArray *columns_read_by_filter(const Schema *schema, const char *filter, const Table *table);
