/* The calls that ask a model for SQL. */
#pragma once

#include "pipeline/prompts/calls.h"

/*
 * For a new candidate. Its style and temperature vary with `number`, the count of candidates
 * asked for before it, since candidates that differ make a better vote. Sets `*style` to the style's name.
 */
Call *prompt_for_candidate(Run *run, const ModelSettings *model, guint number, const char **style);

/* For a correction of `faulty`. */
Call *prompt_for_repair(Run *run, const ModelSettings *model, const Candidate *faulty);

/* A candidate from a call that went through, whether or not its reply is of use. */
Candidate *prompt_read_reply(const Run *run, const Call *call, const char *style);

/* The schema, values, terms and examples that fit beside `taken` tokens, for any prompt. */
json_object *prompt_knowledge(Run *run, const ModelSettings *model, guint taken);
