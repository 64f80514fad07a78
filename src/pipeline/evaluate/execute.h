/* Runs the candidates' SQL for a run, and remembers each result. */
#pragma once

#include "pipeline/run.h"

/*
 * Guards and runs `sql`. The same SQL is run only once in a run, which owns the rows. A query that the engine
 * estimates will time out fails with ERROR_SQL_COSTLY. Once a query has timed out, all new SQL fails.
 */
const Rows *execute_sql(Run *run, const char *sql, GError **error);

/*
 * Runs SQL that checks a query which has been run. NULL if it fails. If it times out, no other such query is
 * run, but the search goes on.
 */
const Rows *execute_probe(Run *run, const char *sql);

/*
 * Mends, runs and tests a candidate, and leaves it with rows or a rejection. A bad query is evidence for
 * the next attempt; any other failure is returned, because no rewording of the SQL would cure it.
 */
gboolean execute_candidate(Run *run, Candidate *candidate, GError **error);

/*
 * An estimate may be wrong, so it must not be the only reason for giving no answer. This gives the full time
 * to the first candidate that an estimate rejected, or to `sql` if that is not NULL. The run ignores
 * estimates from then on.
 */
gboolean execute_despite_estimate(Run *run, const char *sql, GError **error);

/* Takes a candidate that needs no search, runs it, and makes it the winner. It is traced under `stage`. */
gboolean execute_as_winner(Run *run, Stage stage, Candidate *candidate, GError **error);
