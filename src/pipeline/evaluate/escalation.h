/* Looks at the vote so far, and decides whether to ask for more candidates, or to move up a level. */
#pragma once

#include "pipeline/run.h"

/* Whether a query is still wanted: the models have not declined, and no sound one is in hand. */
gboolean escalation_lacks_query(const Run *run);

/* Whether more models declined to write SQL than voted for any result. */
gboolean escalation_declined(const Run *run);

/* Whether a model call is left, and no query has timed out, after which no new one would be run. */
gboolean escalation_may_ask_again(const Run *run);

/* Whether the model is up, and has not yet given the same reply twice. */
gboolean escalation_may_ask_model(const Run *run, const ModelSettings *model);

/* How many of the level's models that is true of. */
guint escalation_count_models(const Run *run, Level level);

/* How many candidates the search's level starts with. */
guint escalation_first_wave(const Run *run);

/* How many more candidates this level should ask for; 0 if it is done. */
guint escalation_next_wave(const Run *run);

/* If a query is still wanted, moves the search to the next level that has a model worth asking. */
gboolean escalation_escalate(Run *run);
