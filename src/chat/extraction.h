/* Has a model pick lasting facts out of what a user said. It runs as a job, so no request waits for it. */
#pragma once

#include "pipeline/services.h"

#define EXTRACTION_WORKFLOW "extractFacts"

/* The job names only the turn, so a conversation that is deleted leaves no words in the queue. */
gboolean extraction_queue(Store *store, const char *user, const char *answer_id, GError **error);

/*
 * Runs the job. Returns its trace, {model, ms, tokens_in, tokens_out, facts, error}, for the caller to free,
 * and also stores that with the turn. Running it twice does no harm.
 */
json_object *extraction_run(Services *services, User user, const char *answer_id, Deadline deadline,
                            GError **error);

/* The Facts in a model's `reply`, leaving out any that use words which are not in `said`. */
GPtrArray *extraction_read(const char *reply, const char *said);
