/* One attempt at a job: runs its workflow, and records whether it has succeeded, must wait or is dead. */
#pragma once

#include "pipeline/services.h"
#include "store/group.h"
#include "store/queue/lease.h"

/*
 * Attempts a job that was claimed. If `lifetime` is cancelled, the job has `drain` seconds to finish, and
 * then goes back to the queue. The transaction that records the outcome, shared with other threads through
 * `group`, also claims the next job. Returns that job, or NULL.
 */
Job *attempt_in_background(Services *services, const Job *job, Deadline lifetime, WriteGroup *group);

/*
 * As queue_add(), but a new job's first attempt is made before it returns. If that fails, or `caller` is
 * cancelled, the job goes on in the background.
 */
char *attempt_at_once(Services *services, const NewJob *new_job, Deadline caller, gboolean *repeated,
                      GError **error);
