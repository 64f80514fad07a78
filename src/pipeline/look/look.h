/*
 * A model that is asked for SQL may first ask to see more: with SEARCH, DESCRIBE or PROBE, in plain text.
 * What it is shown is kept with the run, and goes into every later prompt for SQL.
 */
#pragma once

#include "base/json.h"
#include "pipeline/prompts/calls.h"

#define MOST_LOOKS 3

/* Whether the reply asks for a look. A query in such a reply is no answer. */
gboolean look_is_asked(const char *reply);

/* The most tokens that one look may add to a prompt for a model of these sizes. */
guint look_room(ModelSizes sizes);

/*
 * Takes the look that the reply of `call` asks for, if any. TRUE if the call is then worth making again, as
 * its prompt would now say more.
 */
gboolean look_take(Run *run, const Call *call);
