/* What an engine expects a query to cost. It rests on statistics, and may be far out either way. */
#pragma once

#include <glib.h>

/* Where most of the work is. */
typedef enum { COST_OF_SCAN, COST_OF_JOIN, COST_OF_SUBQUERY } CostCause;

typedef struct {
    double rows; /* that the engine must handle, counting each time that it meets one */
    CostCause cause;
} Estimate;

/* Whether that is many times more than any server does in `seconds`. */
gboolean estimate_is_hopeless(Estimate estimate, double seconds);

/* Sets ERROR_SQL_COSTLY and gives FALSE. The message holds no figure or name, so any model may see it. */
gboolean estimate_fail(Estimate estimate, GError **error);
