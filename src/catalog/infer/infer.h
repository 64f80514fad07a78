/* What names and types suggest where nobody has said. In doubt nothing is inferred. */
#pragma once

#include "catalog/values/values.h"

/* Adds KEY_INFERRED keys for columns that hold none, in time linear in their number. */
void infer_keys(Schema *schema);

/*
 * For row filters, which must miss no key. Gives each column that still holds none a KEY_INFERRED key to
 * every table that its name ends in, as original_order_id does in orders, even if their types do not fit.
 */
void infer_possible_keys(Schema *schema);

/* Whether the two can be compared as a key and its target. */
gboolean infer_types_fit(const Column *from, const Column *to);

/* What one row is called in a key's name: "orderitem" for tbl_order_items. */
char *infer_table_noun(const Table *table);

/* The column that identifies a row of `table` and is called "id" or "order_id", for these parts; or NULL. */
Column *infer_key_target(const Table *table, const char *noun, const char *ending);

/* Gives a label and a timestamp column to a table that has none. `values` may be NULL. */
void infer_roles(Table *table, const ValueIndex *values);

/* The words `from` up to `to` run together, the last in the singular: "order", "items" give "orderitem". */
char *infer_noun(const GPtrArray *words, guint from, guint to);

#define INFER_LEAST_SHARING 3 /* names: fewer may well start alike by chance */

/* How many bytes every table's name starts with, if that is a mere mark such as "wp_" or "tbl"; else 0. */
gsize infer_table_prefix(const Schema *schema);

/* How many bytes all of a table's columns start with, as in "c_name" and "c_phone"; 0 if it has too few. */
gsize infer_column_prefix(const Table *table, guint least_columns);

/* Whether it is the schema's habit to give each table's columns a prefix. */
gboolean infer_columns_are_prefixed(const Schema *schema);
