#pragma once

#include "pipeline/evaluate/vote.h"

/* The group that wins: the leader, unless the next is close and a model, asked to judge, prefers it. */
const VoteGroup *judge_choose(Run *run);

/* A prompt's data with the knowledge and `queries`, [{letter, sql, result}], as `share` allows. */
json_object *judge_exhibits(Run *run, const ModelSettings *model, const GPtrArray *groups);
