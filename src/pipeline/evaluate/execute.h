#pragma once

#include "pipeline/run.h"

/*
 * Guards and runs `sql`, once in a run however often it is asked. The run owns the rows. What the engine
 * estimates to be hopeless fails with ERROR_SQL_COSTLY. Once a query has timed out, all new SQL fails.
 */
const Rows *execute_sql(Run *run, const char *sql, GError **error);

/*
 * Mends, runs and tests a candidate, and leaves it with rows or a rejection. A bad query is evidence for
 * the next attempt; any other failure is returned, because no rewording of the SQL would cure it.
 */
gboolean execute_candidate(Run *run, Candidate *candidate, GError **error);

/*
 * An estimate may be wrong, so it never has the last word. This gives the full time to the first candidate
 * that was rejected by one, or to `sql` if that is not NULL, and has the run ignore estimates from then on.
 */
gboolean execute_despite_estimate(Run *run, const char *sql, GError **error);

/* Runs SQL that needs no search, and makes it the run's winner. The time is traced under `stage`. */
gboolean execute_as_winner(Run *run, Stage stage, Origin origin, const char *sql, GError **error);
