#pragma once

#include "sql/guard/inspection.h"

/*
 * Engines copy a WITH query into each place that reads it, and a subquery's column into each place that names
 * it. In a chain of them, each step can double the query, and merely planning it then takes gigabytes. This
 * works out the size after such copying, once the tables are known, and fails with ERROR_TOO_LARGE past
 * SQL_MAX_EXPANDED_TOKENS or SQL_MAX_EXPANDED_READS.
 */
gboolean expansion_check(const Inspection *inspection);
