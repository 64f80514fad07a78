/* Questions to offer. They are a nicety: a busy server or a source that is down only leaves them out. */
#pragma once

#include "web/request.h"

/* [{question, source}] to start with, on one source or with NULL on the first few. The caller frees it. */
json_object *suggestions_to_start(const Request *request, const char *source);

/* Fills in the `suggestions` of an answer that has rows and came with none. */
void suggestions_follow(const Request *request, json_object *answer);
