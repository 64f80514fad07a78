/*
 * Questions to offer the user. They are optional: if the server is busy or a source is down, there are none.
 */
#pragma once

#include "web/request.h"

/* [{question, source}] to start with, on one source or with NULL on the first few. The caller frees it. */
json_object *suggestions_to_start(const Request *request, const char *source);

/* Fills in the `suggestions` of an answer that has rows and came with none. */
void suggestions_follow(const Request *request, json_object *answer);
