/* One more call, in which a model weighs the leading query against its hints and any rival. */
#pragma once

#include "pipeline/evaluate/vote.h"

/* Whether the leader has a hint or a rival that no model has been shown, and a call may be made. */
gboolean review_is_due(const Run *run);

/* The model keeps the query, takes the rival's, writes another, or leaves it open. Recount the vote then. */
gboolean review_leader(Run *run, GError **error);

/* Whether a model has been shown this hint, and has answered it. */
gboolean review_answered(const Run *run, const TestOutcome *hint);
