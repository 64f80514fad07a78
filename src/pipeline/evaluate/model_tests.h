/* Tests that a model writes in words and then checks, at the expert level. */
#pragma once

#include "pipeline/prompts/calls.h"

/* The call that writes the first tests, to be made beside a wave of candidates; NULL if none is due. */
Call *model_tests_first_call(Run *run);

/* Adds the tests in `reply`, which may be NULL, to the run's, leaving out near-duplicates. */
void model_tests_take(Run *run, const char *reply);

/*
 * Puts every result not yet checked to the written tests, in one call; first adds tests for what separates
 * the results, if they differ.
 */
void model_tests_check(Run *run);
