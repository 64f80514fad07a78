/* Asks the engine whether a parsed query's joins repeat the rows of one of its tables. */
#pragma once

#include "sql/tree/tree.h"

/*
 * A query that has a row if some row of `relation` comes twice in one group of `select`. `sql` is what the
 * tree was parsed from, and the table must have a primary key. The caller frees it.
 */
char *sql_find_repeats(const char *sql, const Select *select, const Relation *relation);
