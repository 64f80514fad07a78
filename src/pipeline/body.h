/* The body of a request to ask, as the API takes it and as a job keeps it. */
#pragma once

#include "pipeline/pipeline.h"

/* Sets the members of `question` that `body` names. Their strings stay the body's. */
gboolean question_from_body(json_object *body, Question *question, GError **error);
