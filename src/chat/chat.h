/*
 * One turn of a conversation: applies what the user has told Rowsay, runs the pipeline, and stores the turn.
 */
#pragma once

#include "pipeline/pipeline.h"

/*
 * Answers `question` in a conversation of `question->user`, or with a NULL `conversation_id` in a new one.
 * It fills in `earlier` and `facts` itself. With `sql` set, that edited query becomes the turn. With
 * only `meaning` set, that Query does; it needs no `text`, and is then named by its reading.
 *
 * The turn is stored by the time this returns, and its JSON also has `conversation_id`, `turn` and `read_as`.
 * A failure stores no turn.
 */
Answer *chat_ask(Services *services, const char *conversation_id, const Question *question, GError **error);
