/* What a job has stored, as it may be shown today. */
#pragma once

#include "pipeline/rights/rights.h"

#define RESULT_DEPTH 40

/* stored_answer_show() for each answer in a workflow's result. FALSE if some could not be checked. */
gboolean results_show(Rights *rights, json_object *result);

/* Makes a job from queue_get() fit to be shown to the viewer whose `rights` they are. */
void results_show_job(Rights *rights, json_object *job);
