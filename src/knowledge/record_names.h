/*
 * The names of tables and columns in Records. A stored one is exact: with any leeway, what is said of a
 * hidden table could come to stand beside another of a like name.
 */
#pragma once

#include "knowledge/diagnostics.h"
#include "knowledge/record.h"

/* Each adds a diagnostic if it gives NULL. */
Table *record_find_table(const Schema *schema, const char *name, Diagnostics *diagnostics, guint line);
Column *record_find_column(const Schema *schema, const char *name, Diagnostics *diagnostics, guint line);

/* A new array of the Columns of "table.a,b". */
GPtrArray *record_find_columns(const Schema *schema, const char *name, Diagnostics *diagnostics, guint line);

/* The two tables of a join path's subject. */
gboolean record_find_ends(const Schema *schema, const char *subject, Table *ends[2], Diagnostics *diagnostics,
                          guint line);

/* "table.column", and "table.a,b". The caller frees them. */
char *column_full_name(const Column *column);
char *columns_full_name(const GPtrArray *columns);

/* Rewrites the names in a tidy record as `schema` spells them. Those that it cannot find stay as they are. */
void record_spell_names(Record *record, const Schema *schema);

/* Whether `schema` has every table and column that the record names outside its SQL. */
gboolean record_names_exist(const Record *record, const Schema *schema);
