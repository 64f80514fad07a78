/*
 * What users said of answers, and what administrators made of it. chat/review.h changes it. As JSON, which
 * the caller frees, one is {id, answer_id, user, source, question, sql, verdict: "right" or "wrong",
 * corrected_sql, comment, stands_alone, state, example_question, example_sql, reviewer, created_at,
 * reviewed_at}. Where `stands_alone` is false, the question means nothing without what came before it.
 */
#pragma once

#include "base/json.h"
#include "store/store.h"

/*
 * {feedback: […], next}, newest first. `state` is "open", "approved", "dismissed" or "retired". `after` is
 * the `next` of the page before, which is null on the last. Both may be NULL.
 */
json_object *feedback_list(Store *store, const char *state, const char *after, guint limit, GError **error);

json_object *feedback_get(Store *store, const char *id, GError **error);
