/* Removes from a job's stored results what the reader may no longer see. */
#pragma once

#include "pipeline/rights/rights.h"

/* stored_answer_show() for each answer in a workflow's result. FALSE if some could not be checked. */
gboolean results_show(Rights *rights, json_object *result);

/* Does the same for a whole job from queue_get(), including its steps. `rights` are the reader's. */
void results_show_job(Rights *rights, json_object *job);
