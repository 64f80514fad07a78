/* Answers a question that asks why a figure changed, once a candidate has given the figure. */
#pragma once

#include "pipeline/run.h"

/* Whether the question's words ask that. */
gboolean why_is_asked(const Run *run);

/*
 * Concludes the run, with the breakdown that explains most in place of the winner's query. FALSE, having done
 * nothing, for any other question.
 */
gboolean why_answer(Run *run);
