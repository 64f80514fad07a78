/* Has a model describe the tables and columns of a draft. */
#pragma once

#include "catalog/draft/draft.h"

/*
 * Fills in the missing descriptions of a registry, which must not be shared with other threads. Stored values
 * reach the model only as `share` allows. Once the model cannot be reached, no more calls are made.
 */
void model_descriptions_fill(Registry *registry, const DraftOptions *options, Deadline deadline);
