/*
 * The queue of background work. A job that was added is run at least once, by one runner at a time, on any
 * machine that shares the store. lease.h has the runner's side, and static/openapi.json describes the JSON,
 * which the caller frees.
 */
#pragma once

#include "base/json.h"
#include "store/owner.h"
#include "store/store.h"

typedef enum { JOB_QUEUED, JOB_RUNNING, JOB_SUCCEEDED, JOB_DEAD, JOB_CANCELLED } JobState;

/* Indexed by JobState; ends with NULL. */
extern const char *const job_state_names[];

/* As deep as an input may nest. */
#define JOB_INPUT_DEPTH 32

typedef struct {
    const char *workflow;    /* a name in jobs/workflows.c */
    const char *owner;       /* NULL where nobody signs in, and for Rowsay's own work */
    const char *input;       /* a JSON object */
    const char *key;         /* an idempotency key, unique to the owner; may be NULL */
    const char *schedule;    /* the id of the one that it is run for; may be NULL */
    const char *traceparent; /* of the request that started it; may be NULL */
    gboolean coalesce;       /* if an identical job has yet to start, use that one */
} NewJob;

/*
 * Stores a job durably, wakes this machine's runner and returns the job's id for the caller to free. If the
 * key is known it returns that job's id and sets `*repeated`, which may be NULL; if that job has another
 * workflow or input, it fails with ERROR_CONFLICT.
 */
char *queue_add(Store *store, const NewJob *job, gboolean *repeated, GError **error);

/* Fails with ERROR_CONFLICT if it has succeeded. A running job stops when its runner next looks. */
gboolean queue_cancel(Store *store, Viewer viewer, const char *id, GError **error);

/*
 * Queues a dead or cancelled job again, with all its attempts; finished steps are kept. Any other is an
 * ERROR_CONFLICT.
 */
gboolean queue_retry(Store *store, Viewer viewer, const char *id, GError **error);

/* Deletes a batch of the jobs that ended more than `seconds` ago. Gives how many, or -1. */
gint64 queue_prune(Store *store, double seconds, GError **error);

/* A JobState, or -1. */
int queue_state(Store *store, Viewer viewer, const char *id, GError **error);

/*
 * {id, workflow, owner, state, attempts, schedule, created_at, due_at, finished_at, error: {code, detail}},
 * and then input, result and steps. Only its owner sees the results.
 */
json_object *queue_get(Store *store, Viewer viewer, const char *id, GError **error);

/* An array of the same, up to `error`, newest first. `state` and `after`, a job's id, may be NULL. */
json_object *queue_list(Store *store, Viewer viewer, const char *state, const char *after, guint limit,
                        GError **error);

/* The first page of the same, for all users. */
json_object *queue_list_all(Store *store, JobState state, guint limit, GError **error);

/*
 * How the jobs that are waiting, or ended in the last `seconds`, have fared: [{workflow, queued, running,
 * succeeded, dead, cancelled, p50_ms, p95_ms, p99_ms}]. The times run from being added to succeeding.
 */
json_object *queue_tally(Store *store, double seconds, GError **error);
