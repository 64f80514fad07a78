/* What a workflow is, and what it is given to work with. */
#pragma once

#include "pipeline/services.h"
#include "store/accounts/accounts.h"
#include "store/queue/lease.h"

/* One attempt at a job. */
typedef struct {
    Services *services;
    const Job *job;
    User owner; /* with the groups that they have now */
    json_object *input;
    Deadline deadline;     /* cancelled when the job is, when its lease is lost, or when the server stops */
    gboolean last_chance;  /* no attempt will follow, so return a partial result rather than fail */
    const char *time_zone; /* of its schedule, or NULL */
} Work;

/* Gives the result as JSON, for the caller to free. It may be run more than once for one job. */
typedef char *WorkflowRun(const Work *work, GError **error);

/* Finds what is wrong with an input before its job is accepted. It waits for no source and no model. */
typedef gboolean WorkflowCheck(Services *services, User owner, json_object *input, GError **error);

/* One step of a workflow. Like a WorkflowRun, it returns its result as JSON. */
typedef char *StepRun(const Work *work, const char *name, GError **error);

/*
 * Returns the step's result from an earlier attempt if there is one; otherwise runs it and stores that.
 * Thread-safe.
 */
char *work_step(const Work *work, const char *name, StepRun *run, GError **error);

/*
 * The present account of a job's owner, or an empty one for a NULL `name`. A removed user is an
 * ERROR_FORBIDDEN.
 */
Account *work_find_owner(Store *store, const char *name, GError **error);

/* Whether another attempt might succeed where this one failed. */
gboolean work_may_recover(const GError *failure);
