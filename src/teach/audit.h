/* Holds what a source has been taught against the database as it is now. */
#pragma once

#include "teach/teach.h"

/*
 * Adds a char * to `broken` for each active record that no longer fits, and to `warnings` for each doubt,
 * such as a value in a record or in a term of the schema_file that no row has.
 */
gboolean teach_audit(const Teacher *teacher, GPtrArray *broken, GPtrArray *warnings, GError **error);
