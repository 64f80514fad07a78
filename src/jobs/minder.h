/* A thread that keeps a job's lease while the job is worked on, and stops the work when it must not go on. */
#pragma once

#include "pipeline/services.h"
#include "store/lease.h"

typedef struct Minder Minder;

/*
 * The work is stopped if the job is cancelled, if its lease is lost, or `grace` seconds after `outer` is
 * cancelled. `job` must outlive the minder.
 */
Minder *minder_start(const Services *services, const Job *job, Deadline outer, double grace, GError **error);

/* For the work. It is cancelled as a request's is, so a model call or a query under way is given up. */
Deadline minder_deadline(const Minder *minder);

void minder_free(Minder *minder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Minder, minder_free)
