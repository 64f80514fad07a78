/* Finds the questions nearest to a declined one that the planner answers. */
#pragma once

#include "planner/planner.h"

/* Adds up to `count`, as char * that the array owns: the readings of what is left when a phrase is dropped.
 */
void nearest_questions(QueryContext *context, const Utterance *question, guint count, GPtrArray *questions);
