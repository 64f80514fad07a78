/* The runner: the process that does all the work that no request waits for. */
#pragma once

#include "pipeline/services.h"

/*
 * Runs jobs, fires schedules and keeps the indexes built, until `lifetime` is cancelled. Jobs under way then
 * have `drain` seconds to end. Those that do not go back to the queue, and that attempt does not count.
 */
void runner_run(Services *services, Deadline lifetime);
