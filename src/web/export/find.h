#pragma once

#include "store/runs.h"
#include "web/request.h"

/*
 * The user's own answer of that id, or ERROR_NOT_FOUND. Only its source, question, sql and status are sure to
 * be filled in. It may wait, as runs_find() does. The caller frees it.
 */
RunRecord *answer_find(const Request *request, const char *id, GError **error);
