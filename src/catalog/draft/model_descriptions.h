/* Descriptions by a model, for a draft. */
#pragma once

#include "catalog/draft/draft.h"

/*
 * Fills in the missing descriptions of a registry that nobody shares. Stored values reach the model only as
 * `share` allows. After a call that fails in transport, no more are made.
 */
void model_descriptions_fill(Registry *registry, const DraftOptions *options, Deadline deadline);
