#pragma once

#include "pipeline/run.h"

/* Validates `question`, which must outlive `inquiry`. Clear the inquiry whether or not this succeeds. */
gboolean valid_question_read(ValidQuestion *question_asked, const Question *question,
                             const Settings *settings, GError **error);

void valid_question_clear(ValidQuestion *question_asked);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ValidQuestion, valid_question_clear)
