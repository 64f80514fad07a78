/* The runner's part in teaching: it runs examples again after a change, and looks for a model's SQL that
 * recurs. */
#pragma once

#include "pipeline/services.h"

/* Until `lifetime` is cancelled. It sends no query to a source that nobody has taught and no model has
 * answered from. */
void tutor_run(Services *services, Deadline lifetime);
