/* The limit on a user's workflows that are queued or running at once. Rowsay's own chores do not count. */
#pragma once

#include "pipeline/services.h"
#include "store/queue/queue.h"

/* Or -1. */
gint64 quota_count(Store *store, const char *owner, GError **error);

/* As queue_add(), but a new job must fit. Call it in a transaction, as quota_check(). */
char *quota_add_job(Services *services, const NewJob *job, gboolean *repeated, GError **error);

/*
 * Call it in the transaction that has just queued a job for `owner`, and roll that back if it fails: with an
 * ERROR_RATE_LIMITED that says when to try again.
 */
gboolean quota_check(Services *services, const char *owner, GError **error);
