/* Looks up in the database the values that a question may name and the index may lack. */
#pragma once

#include "pipeline/run.h"

/*
 * If any word is in doubt, it replaces the run's registry with one that has what was found, so that the
 * planner, the prompts and the checks all know of it. Call it before any plan is kept. It takes at most the
 * source's `lookup_timeout`, and a query that fails only leaves its table unfinished.
 */
void values_look_up(Run *run);

/* For a run that ends with no answer: notes the tables that could not be searched to their end. */
void values_note_unfinished(Run *run);
