/* A condition from stored values and terms alone, for a phrase that the planner does not read. */
#pragma once

#include "english/utterance.h"
#include "semantic/query.h"

/*
 * Tests the rows of `table`, or the rows that they belong to, for all that `phrase` names. NULL unless every
 * word is accounted for, and in one way only.
 */
const Formula *filter_by_values(QueryContext *context, const Table *table, const Utterance *phrase);
