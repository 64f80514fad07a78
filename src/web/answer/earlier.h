/* A user's earlier answers, to be exported, pinned or shared. */
#pragma once

#include "pipeline/rights/rights.h"
#include "web/request.h"

/*
 * The user's own answer of that id, or ERROR_NOT_FOUND. Only its source, question, sql, status, standing,
 * meaning and footprint are filled in, and `origins`, for the record of anything made from it. Its SQL may be
 * run, but has not been checked for showing. It may wait, as runs_find() does. The caller frees it.
 */
RunRecord *answers_find(const Request *request, const char *id, GError **error);

/*
 * The same with a `meaning` that is fit to save, for a pin or a link. It must have SQL which the user may
 * still see. A `title` other than NULL replaces the question.
 */
RunRecord *answers_find_to_save(const Request *request, const char *answer_id, const char *title,
                                GError **error);

/* The same for the `answer_id` and the `title` in the request's body. */
RunRecord *answers_find_posted(Request *request, GError **error);

/* conversation_get() for the request's user and argument, without what that user may no longer see. */
json_object *answers_in_conversation(const Request *request, guint before, guint limit, GError **error);

/* The present rights of the request's user. */
Rights *answers_rights(const Request *request);

/* Whether a saved answer with these words is analysed as a "why". Takes NULL. */
gboolean answers_ask_why(const Request *request, const char *question);
