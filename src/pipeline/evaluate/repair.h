/* Sends a faulty query back to the model that wrote it. */
#pragma once

#include "pipeline/run.h"

/* The candidate that a model should correct next, or NULL if none is worth a call. */
Candidate *repair_choose(const Run *run);

/* Has a model correct `faulty`, from its error or its proven faults. */
gboolean repair_candidate(Run *run, Candidate *faulty, GError **error);
