/*
 * In PostgreSQL, `x.name` calls the function `name` whenever `x` has no such column. So a name that a
 * forbidden function shares passes only where it is surely a column.
 */
#pragma once

#include "sql/guard/inspection.h"

/* Checks each `x.name` and `(value).name`, once the tables are known. */
gboolean fields_check(const Inspection *inspection);
