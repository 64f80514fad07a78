/* When Rowsay has asked what the user meant, makes a whole question of the user's reply. */
#pragma once

#include "base/json.h"

/*
 * What the conversation must keep of an `answer` with the status "clarify", in order to read the next reply.
 */
json_object *clarify_keep(const char *question, json_object *answer);

/*
 * Combines `kept`, from clarify_keep(), and `reply` into a whole question; NULL if the message is no reply to
 * it. If the reply picks a choice that has a source, `*source` is set to that, borrowed from `kept`.
 */
char *clarify_continue(json_object *kept, const char *reply, const char **source);

/* The choice, borrowed from `kept`, that `reply` picks by its label or its place; or NULL. */
json_object *clarify_find_choice(json_object *kept, const char *reply);
