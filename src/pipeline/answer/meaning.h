/* Gives a model's answer a Query, so that follow-ups and pins can work with what it means. */
#pragma once

#include "pipeline/run.h"

/*
 * Lifts the winner's SQL, and sets its `query` and `reading` if that query gives the same rows. This costs at
 * most one short query. Otherwise the answer stays as it is, and the trace says why.
 */
void meaning_find(Run *run);
