/*
 * What a conversation carries from one turn to the next, however long it is: the last question that stood
 * alone and its latest follow-ups, as a JSON array of {question, in_full, sql, query}, with
 * context_mark()'s members. The query is JSON text, or null. If the latest question got no answer, the array
 * ends with {question, unanswered: true}.
 */
#pragma once

#include "pipeline/pipeline.h"

/* The question that was left unanswered since the last answer, or NULL. Not a copy. */
const char *history_unanswered(json_object *history);

/* How many entries there are without that one. */
gsize history_count_answered(json_object *history);

/* The answered ones as EarlierTurn, with strings borrowed from `history`, which may be NULL. */
GPtrArray *history_turns(json_object *history);

/* The last question in it, or NULL. Not a copy. */
const char *history_last_question(json_object *history);

/* The history once `answer` has been given to `question`; NULL if that leaves it as it was. */
json_object *history_after(json_object *history, const Question *question, json_object *answer);

/* Whether the answer depended only on the words of `question`, and not on earlier turns, hints or facts. */
gboolean history_stands_alone(json_object *history, const Question *question, json_object *answer);

/* Whether its question was taken to lean on the history. */
gboolean answer_follows_up(json_object *answer);
