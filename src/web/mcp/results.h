/* What an assistant is told of a route's reply or failure: what it may see, and what to do next. */
#pragma once

#include "web/request.h"

/* A new object with as much of `answer` as may go to an assistant, and a link to its page. */
json_object *result_of_answer(const Request *caller, json_object *answer);

/* Adds the same link to the reply to posted SQL; if it has no rows, also its reading and why. */
void result_complete_sql(const Request *caller, json_object *arguments, json_object *reply);

/* Takes out of an engine's error about the source `name` what may be a cell that an assistant may not see. */
void result_redact_error(const Request *caller, const char *name, GError *error);

/* Each makes the result of a `tools/call`. It takes `content`. `advice` is for a bad request, or NULL. */
json_object *result_new(json_object *content);
json_object *result_of_failure(const GError *failure, const char *advice);
