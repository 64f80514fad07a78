/* What the pages of a pin and of a shared link have in common. */
#pragma once

#include "pipeline/pipeline.h"
#include "web/request.h"

/*
 * What answer.cs shows of an answer that is made afresh on each visit, with the chart and the order that the
 * request asks for. `address` is the page's URL, with a query. The caller frees it.
 */
json_object *saved_answer_view(const Request *request, const Answer *answer, const char *address);

/* Makes `question` the first turn of a new conversation, and leads there. */
gboolean saved_answer_continue(Request *request, const Question *question, GError **error);
