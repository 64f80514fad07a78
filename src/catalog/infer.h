/* What names and types suggest where nobody has said. In doubt nothing is inferred. */
#pragma once

#include "catalog/values/values.h"

/* Adds KEY_INFERRED keys for columns that hold none, in time linear in their number. */
void infer_keys(Schema *schema);

/* Gives a label and a timestamp column to a table that has none. `values` may be NULL. */
void infer_roles(Table *table, const ValueIndex *values);

/* The words `from` up to `to` run together, the last in the singular: "order", "items" give "orderitem". */
char *infer_noun(const GPtrArray *words, guint from, guint to);
