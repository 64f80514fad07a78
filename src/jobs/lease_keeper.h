/* A thread that keeps a job's lease while the job is worked on, and stops the work when it must not go on. */
#pragma once

#include "pipeline/services.h"
#include "store/queue/lease.h"

typedef struct LeaseKeeper LeaseKeeper;

/*
 * The work is stopped if the job is cancelled, if its lease is lost, or `grace` seconds after `outer` is
 * cancelled. `job` must outlive the keeper.
 */
LeaseKeeper *lease_keeper_start(const Services *services, const Job *job, Deadline outer, double grace,
                                GError **error);

/*
 * The deadline to give the work. It is cancelled as a request's is, which ends any model call or query under
 * way.
 */
Deadline lease_keeper_deadline(const LeaseKeeper *keeper);

void lease_keeper_free(LeaseKeeper *keeper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LeaseKeeper, lease_keeper_free)
