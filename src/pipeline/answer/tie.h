#pragma once

#include "pipeline/run.h"

/*
 * A sentence, for the caller to free, if the winner's limit left out rows that tie with its last; else NULL.
 * Only the planner says what it sorted by, so its result must be the winner's. It may cost one more query.
 */
char *tie_sentence(Run *run);
