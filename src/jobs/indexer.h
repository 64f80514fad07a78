/* Builds this machine's indexes. They are files in its state folder, so each machine has its own. */
#pragma once

#include "pipeline/services.h"

/* Builds all of a source's indexes now, from its schema as it is now. */
gboolean indexer_build(Source *source, IndexNeed need, Deadline deadline, GError **error);

/* Builds those that are missing, old or reindexed by another machine, until `lifetime` is cancelled. */
void indexer_run(Services *services, Deadline lifetime);
