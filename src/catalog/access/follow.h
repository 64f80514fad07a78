/* Carries a role's row filters along foreign keys: the lines of a hidden order are hidden too. */
#pragma once

#include "base/settings.h"
#include "sql/schema.h"

/*
 * Sets the `row_filter` of every table that `access` has a rule for, or that depends on such a table's rows.
 * `schema` must have all of the database's tables and keys, also those that are hidden. Returns the Tables
 * whose filter cannot be made, each with the reason as a char *: they must be hidden.
 */
GHashTable *filters_follow_keys(Schema *schema, const AccessSettings *access);

/* Whether some `rows` rule is for this table. */
gboolean access_has_row_rule(const AccessSettings *access, const Table *table);
