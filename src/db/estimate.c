#include "db/estimate.h"

#include "base/error.h"

/*
 * One core handles some tens of millions of rows a second. The margin is for parallel plans and poor
 * statistics.
 */
#define MOST_ROWS_PER_SECOND 5e8

gboolean
estimate_is_hopeless(Estimate estimate, double seconds)
{
    return estimate.rows > seconds * MOST_ROWS_PER_SECOND;
}

gboolean
estimate_fail(Estimate estimate, GError **error)
{
    static const char *const causes[] = {
        [COST_OF_SCAN] = "it reads or sorts too many rows",
        [COST_OF_JOIN] = "a join pairs each row with very many others",
        [COST_OF_SUBQUERY] = "a subquery runs again for each row",
    };
    return fail_with(error, ERROR_SQL_COSTLY,
                     "the database estimates that it would take far too long, because %s; write a cheaper "
                     "query with the same result, or repeat this one if there is none",
                     causes[estimate.cause]);
}
