/* Keeps what a conversation carries forward within its owner's present rights, and free of what they deleted.
 */
#pragma once

#include "pipeline/pipeline.h"
#include "store/chat/turns.h"

/* Notes in an entry of the history, or in what is kept of a clarification, which answer it came from. */
void context_mark(json_object *entry, const Answer *answer);

/*
 * Drops the history or the clarification from `context` if it may no longer be used; the store keeps both.
 * Sets `*lost_history` if it dropped the first.
 */
gboolean context_review(Services *services, const Question *question, ConversationContext *context,
                        gboolean *lost_history, GError **error);
