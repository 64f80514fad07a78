/* The query that picks the rows whose texts are searched. */
#pragma once

#include "pipeline/run.h"

/* Plans it with no model, from the phrases of the question that narrow the rows. Never returns NULL. */
const Plan *filter_plan(Run *run);

/* Tells a prompt's `data` what the query is for, if it is a filter. */
void filter_describe(const Run *run, json_object *data);
