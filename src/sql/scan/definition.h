/* Finds what a view, a virtual table or a generated column is made from, in the SQL that defines it. */
#pragma once

#include "sql/schema.h"

/*
 * Adds the Dependencies of `dependent`, which has only its `table` and perhaps its `column` set. `sql` is a
 * CREATE statement, or just the query or the expression; it is empty if the engine does not show it.
 */
void schema_add_definition(Schema *schema, Dependency dependent, const char *sql);
