/*
 * The queue of background work. A job that was added is run at least once, by one runner at a time, on any
 * machine that shares the store. Times are in milliseconds since 1970.
 */
#pragma once

#include "base/deadline.h"
#include "base/json.h"

typedef struct Store Store;

typedef enum { JOB_QUEUED, JOB_RUNNING, JOB_SUCCEEDED, JOB_DEAD, JOB_CANCELLED } JobState;

/* Indexed by JobState; ends with NULL. */
extern const char *const job_state_names[];

typedef struct {
    const char *workflow; /* a name in jobs/workflows.c */
    const char *owner;    /* NULL where nobody signs in, and for Rowsay's own work */
    const char *input;    /* a JSON object */
    const char *key;      /* an idempotency key, unique to the owner; may be NULL */
} NewJob;

typedef struct {
    char *id;
    char *workflow;
    char *owner;
    char *input;
    JobState state;
    guint attempts; /* begun since it was added or retried */
} Job;

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/*
 * Stores a job durably, wakes this machine's runner and returns the job's id for the caller to free. If the
 * key is known it returns that job's id and sets `*repeated`, which may be NULL; if that job has another
 * workflow or input, it fails with ERROR_CONFLICT.
 */
char *queue_add(Store *store, const NewJob *job, gboolean *repeated, GError **error);

/*
 * The newest jobs, of all owners, in one state: [{id, workflow, owner, state, attempts, created_at,
 * finished_at, error: {code, detail}}]. The caller frees it.
 */
json_object *queue_list_all(Store *store, JobState state, guint limit, GError **error);

/*
 * How the jobs of the last `seconds` have fared: [{workflow, queued, running, succeeded, dead, cancelled,
 * p50_ms, p95_ms, p99_ms}]. The times run from being added to succeeding. The caller frees it.
 */
json_object *queue_tally(Store *store, double seconds, GError **error);
