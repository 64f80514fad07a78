/* The workflows that answer one question: askWithRetrieval and askPinned. */
#pragma once

#include "jobs/work.h"
#include "pipeline/pipeline.h"

#define PINNED_WORKFLOW "askPinned"

WorkflowCheck ask_check, ask_pinned_check;
WorkflowRun ask_run, ask_pinned_run;

/*
 * Asks the question in `body` for the job's owner; of `source`, unless that is NULL. Gives
 * stored_answer_text().
 */
char *ask_body(const Work *work, json_object *body, const char *source, GError **error);

/*
 * Runs a pin (see store/chat/pins.h) with no model. `asker` gives the user, whose present rights hold, the
 * deadline and the time zone. It also removes from `pin` what must not be shown.
 */
Answer *ask_pin(Services *services, Question asker, json_object *pin, GError **error);
