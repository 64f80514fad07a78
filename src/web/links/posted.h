#pragma once

#include "store/runs.h"
#include "web/request.h"

/*
 * The user's own answer that the body's `answer_id` names, for a pin or a link: its source, its SQL, and as
 * its question the body's `title`, if there is one. The caller frees it.
 */
RunRecord *posted_answer(Request *request, GError **error);
