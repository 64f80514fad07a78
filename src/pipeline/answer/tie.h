#pragma once

#include "pipeline/run.h"

/*
 * What to tell of the rows that a limit in the winner's query left out: those that tie with the last one
 * kept, or else that there are more, if the limit was a model's own. NULL if nothing; the caller frees it.
 * Each limit may cost one more query.
 */
char *tie_sentence(Run *run);
