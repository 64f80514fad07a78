/* Which columns of a table some SQL reads, told from its tokens so that any syntax will do. */
#pragma once

#include "sql/lexer.h"
#include "sql/schema.h"

/* The Columns, borrowed, that a query may read. In doubt it gives too many. */
GPtrArray *columns_read_by_query(const GArray *tokens, const Dialect *dialect, const Table *table);

/* The Columns, borrowed, that a row filter takes from `table`'s own row, and not from its subqueries'. */
GPtrArray *columns_read_by_filter(const GArray *tokens, const Schema *schema, const Table *table);
