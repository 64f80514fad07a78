/* Signs that a query may not do what was asked. They can be false, so a model may stand by its query. */
#pragma once

#include "pipeline/run.h"

/* Records a test for each that applies to a model's query, which must have run. */
void hints_check(Run *run, Candidate *candidate);
