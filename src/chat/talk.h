#pragma once

#include "pipeline/pipeline.h"

/* The answer, of the status "reply", that the memory gives; the caller adds its `question`. `suggestions`
 * holds char *. */
Answer *talk_answer(Services *services, const Question *question, const char *text,
                    const GPtrArray *suggestions);
