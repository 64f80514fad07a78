/* Has a model decide a close vote. */
#pragma once

#include "pipeline/evaluate/vote.h"

/* The group that wins: the leader, unless the next is close and a model, asked to judge, prefers it. */
const VoteGroup *judge_choose(Run *run);

/* The data for a prompt that compares `groups`: the knowledge, and `queries` as [{letter, sql, result}]. */
json_object *judge_prompt_data(Run *run, const ModelSettings *model, const GPtrArray *groups);
