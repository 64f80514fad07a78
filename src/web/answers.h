/* A user's earlier answers, to be exported, pinned or shared. */
#pragma once

#include "store/runs.h"
#include "web/request.h"

/*
 * The user's own answer of that id, or ERROR_NOT_FOUND. Only its source, question, sql and status are sure to
 * be filled in. It may wait, as runs_find() does. The caller frees it.
 */
RunRecord *answers_find(const Request *request, const char *id, GError **error);

/* The same for the body's `answer_id`, which must have a query. A `title` there takes the question's place.
 */
RunRecord *answers_find_posted(Request *request, GError **error);
