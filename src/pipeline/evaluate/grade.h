/* Grades the leading result. One that is in doubt is not the answer, but is offered to whoever asked. */
#pragma once

#include "pipeline/evaluate/vote.h"

/* Makes the leader the winner; or concludes the run by offering its readings, or its best attempt. */
void grade_leader(Run *run);

/* Offers a candidate that ran, behind a click, with the reason why it is not the answer. */
void grade_offer_attempt(Run *run, const Candidate *candidate, Grade grade, const char *doubt);
