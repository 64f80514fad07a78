/* Has a model pick lasting facts out of what a user said, off the request's path. */
#pragma once

#include "pipeline/services.h"

#define EXTRACTION_WORKFLOW "extractFacts"

/* The job names only the turn, so a conversation that is deleted leaves no words in the queue. */
gboolean extraction_queue(Store *store, const char *user, const char *answer_id, GError **error);

/*
 * The job. It returns its trace, {model, ms, tokens_in, tokens_out, facts, error}, for the caller to free,
 * and keeps that with the turn. To run it twice does no harm.
 */
json_object *extraction_run(Services *services, User user, const char *answer_id, Deadline deadline,
                            GError **error);

/* The facts in a model's `reply` that are made of the words in `said`, as Fact. */
GPtrArray *extraction_read(const char *reply, const char *said);
