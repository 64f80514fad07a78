/* Which tables a query may read: those in its scope. */
#pragma once

#include "sql/guard/inspection.h"

/* For a relation with a `source`: sets its `table`, or else fails unless it is a WITH query or a function. */
gboolean tables_check(const Inspection *inspection, Relation *relation);
