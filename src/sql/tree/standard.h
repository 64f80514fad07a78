/* Expressions in standard SQL, which other tools write for any engine. */
#pragma once

#include "sql/tree/tree.h"

/* The same with the dialect's quotes on its names and strings. The caller frees it. */
char *standard_sql_respell(const Dialect *dialect, const char *sql);

/* What in an expression of the `tables` the engine would take for something else, with no error; or NULL. */
const char *standard_sql_fault(const Schema *schema, const char *sql, const GPtrArray *tables);

/* Whether its frame is all rows up to the present one. */
gboolean standard_window_runs(const Window *window);
