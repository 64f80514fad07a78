/* Adds result columns to a parsed query, and keeps the rest of its text as it was written. */
#pragma once

#include "sql/tree/tree.h"

/*
 * A copy of `sql`, which the tree was parsed from, that also selects `columns` of `relation`, after its other
 * items. They are named `prefix` and a number. NULL if the relation has no name.
 */
char *sql_select_more(const char *sql, const Relation *relation, const GPtrArray *columns,
                      const char *prefix);
