/* The limit on a user's workflows that are queued or running at once. Rowsay's internal jobs do not count. */
#pragma once

#include "pipeline/services.h"
#include "store/queue/queue.h"

/* How many of the owner's jobs count against the limit, or -1 on an error. */
gint64 quota_count(Store *store, const char *owner, GError **error);

/*
 * As queue_add(), but fails if a new job would exceed the limit. Call it in a transaction, as for
 * quota_check().
 */
char *quota_add_job(Services *services, const NewJob *job, gboolean *repeated, GError **error);

/*
 * Call it in the transaction that has just queued a job for `owner`, and roll that back if it fails: with an
 * ERROR_RATE_LIMITED that says when to try again.
 */
gboolean quota_check(Services *services, const char *owner, GError **error);
