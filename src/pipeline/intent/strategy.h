/* Whether a question is for SQL alone, or about what the source's texts say. Calls no model. */
#pragma once

#include "pipeline/run.h"

/*
 * Sets `run->retrieval`, unless the strategy is sql_only. Fails with ERROR_BAD_REQUEST if the request names a
 * strategy that the source has no texts for.
 */
gboolean strategy_choose(Run *run, GError **error);
