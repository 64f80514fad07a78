/*
 * Checks the history that a conversation carries into its next turn. It must not use data that the user can
 * no longer see, or words that the user has deleted.
 */
#pragma once

#include "pipeline/pipeline.h"
#include "store/chat/turns.h"

/* Adds the id and the footprint of `answer` to an entry of the history, or to a kept clarification. */
void context_mark(json_object *entry, const Answer *answer);

/*
 * Drops the history or the clarification from `context` if it may no longer be used. The stored copies do not
 * change. Sets `*lost_history` if it dropped the history.
 */
gboolean context_review(Services *services, const Question *question, ConversationContext *context,
                        gboolean *lost_history, GError **error);

/* Whether `question` is a follow-up, which means nothing without the history. */
gboolean context_is_needed(Services *services, const Question *question, const ConversationContext *context);

/* Whether the last question got no answer, and `question` neither asks it again nor says what it meant. */
gboolean context_would_skip(const ConversationContext *context, const Question *question);
