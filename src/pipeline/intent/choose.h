#pragma once

#include "pipeline/run.h"

/* Gives the run the source that clearly fits its question best, or concludes it by asking which is meant. */
gboolean intent_choose_source(Run *run, GError **error);
