/* Runs a query only if the engine expects it to finish in time. */
#pragma once

#include "catalog/catalog.h"

/*
 * As source_run(), but it fails with ERROR_SQL_COSTLY if the engine estimates that it would time out: see
 * db_query(). No estimate is used that could rest on rows which are hidden from the source's role.
 */
gboolean source_run_unless_costly(Source *source, Registry **registry, const char *sql, Deadline deadline,
                                  Rows **rows, GError **error);
