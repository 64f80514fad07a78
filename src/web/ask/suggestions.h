/*
 * Questions to offer the user. They are optional: if the server is busy or a source is down, there are none.
 */
#pragma once

#include "web/request.h"

/*
 * [{source, link, description, questions}] to start with: for one source, or with NULL for the first few. No
 * question comes twice. The caller frees it.
 */
json_object *suggestions_to_start(const Request *request, const char *source);

/* Fills in the `suggestions` of an answer that has rows and came with none. */
void suggestions_follow(const Request *request, json_object *answer);
