/* The work that no request waits for. */
#pragma once

#include "pipeline/services.h"

/* Keeps every source's value index built, until `lifetime` is cancelled. */
void runner_run(Services *services, Deadline lifetime);
