/* Prepares an answer for its page. */
#pragma once

#include "sql/dialect.h"
#include "web/answer/view_options.h"

/* What templates/pages/answer.cs shows, made from an answer's JSON alone. The caller frees it. */
json_object *answer_view(json_object *answer, const Dialect *dialect);

/* The same, with its chart and table as `view_options` says. */
json_object *answer_view_from(json_object *answer, const Dialect *dialect, const ViewOptions *view_options);

/*
 * Makes the answer of a pin or a link ready for a view, which would else call its SQL the reader's own edit.
 */
void answer_mark_saved(json_object *answer);
