/* The workflows that answer one question: askWithRetrieval and askPinned. */
#pragma once

#include "boards/tile.h"
#include "jobs/work.h"

#define PINNED_WORKFLOW TILE_RUN_KIND

WorkflowCheck ask_check, ask_pinned_check;
WorkflowRun ask_run, ask_pinned_run;

/*
 * Asks the question in `body` for the job's owner; of `source`, unless that is NULL. Gives
 * stored_answer_text().
 */
char *ask_body(const Work *work, json_object *body, const char *source, GError **error);
