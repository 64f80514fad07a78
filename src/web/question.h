#pragma once

#include "pipeline/pipeline.h"
#include "web/request.h"

/* Fills in all of `question` but its listener. Its strings live as long as the request. */
gboolean question_read(Request *request, Question *question, GError **error);
