/*
 * What the routes that ask a question share: reading it from the request, and sending progress and the
 * answer.
 */
#pragma once

#include "pipeline/pipeline.h"
#include "web/request.h"

/* What a question takes from the request itself, and not from its body. */
Question question_of(const Request *request);

/* Fills in all of `question` but its listener. Its strings live as long as the request. */
gboolean question_read(Request *request, Question *question, GError **error);

/*
 * Has `question` run a posted `query`, which may be NULL. Free `meaning` once it has been asked.
 */
gboolean question_take_query(Question *question, json_object *query, char **meaning, GError **error);

/* Streams the question's progress to the client, if that asked for events. */
void question_listen(Request *request, Question *question);

/* Sends `answer`, which it takes, as the last event or as the whole reply. FALSE for NULL. */
gboolean question_reply(Request *request, Answer *answer);
