/* Questions in another language than the schema's. */
#pragma once

#include "pipeline/run.h"

/* Whether the question seems not to be English, or has no word by which to choose among the tables. */
gboolean translate_is_needed(const char *question, const Link *link);

/*
 * Has a model put the question into the schema's language, for matching only, and returns that or NULL.
 * The same call gives the run its `phrases`.
 */
char *translate_question(Run *run);
