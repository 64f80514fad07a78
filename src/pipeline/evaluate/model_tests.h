/* Tests that a model writes in words and then checks, at the expert level. */
#pragma once

#include "pipeline/prompts/calls.h"

/*
 * The call that writes the first tests, to be made in parallel with those for candidates; NULL if none is
 * needed.
 */
Call *model_tests_first_call(Run *run);

/* Adds the tests in `reply`, which may be NULL, to the run's, leaving out near-duplicates. */
void model_tests_take(Run *run, const char *reply);

/*
 * Has a model check every result that is not yet checked against the tests, in one call. If the results
 * differ, it first asks for more tests that tell them apart.
 */
void model_tests_check(Run *run);
