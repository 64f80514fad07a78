/* Questions in another language than the schema's. */
#pragma once

#include "pipeline/run.h"

/* Whether the question seems not to be English, by its script, its accents or its little words. */
gboolean translate_is_needed(const Utterance *question, const Link *link);

/*
 * Has a model put the question into the schema's language, for matching only, and returns that or NULL.
 * The same call gives the run its `phrases`.
 */
char *translate_question(Run *run);
