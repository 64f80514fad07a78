/* Copies of a schema with parts left out. */
#pragma once

#include "sql/schema.h"

/*
 * A copy of a driver's `schema` without the Tables and Columns in the set `removed`, and without the keys
 * that touch them. A table that loses some columns is restricted; one that loses all is left out.
 */
Schema *schema_filter(const Schema *schema, GHashTable *removed);

/* Adds to `set` the Tables and Columns of `schema` that its copy `part` lacks. */
void schema_add_missing_parts(GHashTable *set, const Schema *schema, const Schema *part);

/* What stands in this copy for a table or a column of another copy; NULL if it was left out. */
Table *schema_same_table(const Schema *schema, const Table *table);
Column *table_same_column(const Table *table, const Column *column); /* takes a NULL table */
