#pragma once

#include "pipeline/run.h"

/* Validates `question`, which must outlive `question_asked`. Clear that whether or not this succeeds. */
gboolean valid_question_read(ValidQuestion *question_asked, const Question *question,
                             const Settings *settings, GError **error);

/* Sets its `utterance`, once. An answer from the cache needs none. */
const Utterance *valid_question_read_words(ValidQuestion *question_asked);

/* Whether it came with the SQL or the Query that is to be run. */
static inline gboolean
question_gives_query(const Question *question)
{
    return question->sql != NULL || question->meaning != NULL;
}

void valid_question_clear(ValidQuestion *question_asked);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ValidQuestion, valid_question_clear)
