#pragma once

#include "pipeline/run.h"

/*
 * Asks the level's models in turn, side by side, for the search's next wave of candidates. Another model
 * stands in for one that is down, so it adds fewer only when all are down or the calls are used up.
 */
gboolean wave_generate(Run *run, GError **error);
