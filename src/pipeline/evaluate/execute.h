#pragma once

#include "pipeline/run.h"

/* Guards and runs `sql`, once in a run however often it is asked. The run owns the rows. */
const Rows *execute_sql(Run *run, const char *sql, GError **error);

/*
 * Mends, runs and tests a candidate, and leaves it with rows or a rejection. A bad query is evidence for
 * the next attempt; any other failure is returned, because no rewording of the SQL would cure it.
 */
gboolean execute_candidate(Run *run, Candidate *candidate, GError **error);

/* Runs SQL that needs no search, and makes it the run's winner. The time is traced under `stage`. */
gboolean execute_as_winner(Run *run, Stage stage, Origin origin, const char *sql, GError **error);
