/* The answer to a message that is only about what Rowsay remembers. */
#pragma once

#include "pipeline/pipeline.h"

/*
 * An answer with the status "reply" that says `text`. The caller adds its `question`. `suggestions` holds
 * char *.
 */
Answer *talk_answer(Services *services, const Question *question, const char *text,
                    const GPtrArray *suggestions);
