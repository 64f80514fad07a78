/* Tests by code, of a candidate's SQL and its rows. They cost no model call. */
#pragma once

#include "pipeline/run.h"
#include "sql/tree/tree.h"

/* Adds the result of every test that applies to `candidate`, which has run. `tree` may be NULL. */
void tests_run(Run *run, Candidate *candidate, const SqlTree *tree);
