#pragma once

#include "pipeline/pipeline.h"

/* An answer of the status "reply" that the memory gives, in the shape of the pipeline's own. */
Answer *talk_answer(const char *question, const char *source, const char *text, const GPtrArray *suggestions);
