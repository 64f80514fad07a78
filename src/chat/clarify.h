/* Joins a reply to the question that Rowsay asked back. */
#pragma once

#include "base/json.h"

/* What to keep of an `answer` of the status "clarify", which was given to `question`. */
json_object *clarify_keep(const char *question, json_object *answer);

/*
 * The whole question that `reply` makes of `kept`, or NULL if it is no reply to that. Where it picks a
 * choice that has a source, it sets `*source`, which is borrowed from `kept`.
 */
char *clarify_continue(json_object *kept, const char *reply, const char **source);
