/* Tests that a model writes in words and then checks, at the expert level. */
#pragma once

#include "pipeline/calls.h"

/* The call that writes the first tests, to be made beside a wave of candidates; NULL if none is due. */
Call *written_first_call(Run *run);

/* Adds the tests in `reply`, which may be NULL, to the run's, leaving out near-duplicates. */
void written_take(Run *run, const char *reply);

/*
 * Puts every result not yet checked to the written tests, in one call; first adds tests for what separates
 * the results, if they differ.
 */
void written_check(Run *run);
