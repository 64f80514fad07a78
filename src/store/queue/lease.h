/*
 * The runner's side of the queue. Claiming a job leases it for a time; if the lease runs out, anyone may
 * claim it again. Once the job has been cancelled or claimed anew, any call with the old lease changes
 * nothing and fails with ERROR_CANCELLED.
 */
#pragma once

#include "store/queue/queue.h"

typedef struct {
    char *id;
    char *workflow;
    char *owner; /* or NULL */
    char *input;
    char *schedule;    /* or NULL */
    char *time_zone;   /* of that schedule, or NULL */
    char *traceparent; /* or NULL */
    guint attempts;    /* since it was added or retried, this one included */
    gint64 lease;
} Job;

void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/*
 * Claims the job `id` or, with NULL, the one that has been due longest. NULL with no error means that none is
 * due.
 */
Job *lease_claim(Store *store, const char *id, double seconds, GError **error);

/* The seconds until a job can be claimed, from 0 to `most`; or -1. It only reads. */
double lease_seconds_to_wait(Store *store, double most, GError **error);

/* Whether the lease is still held. It only reads. */
gboolean lease_check(Store *store, const Job *job, GError **error);
gboolean lease_renew(Store *store, const Job *job, double seconds, GError **error);

/* The result that any attempt kept for a step, for the caller to free. NULL with no error means none. */
char *lease_recall_step(Store *store, const Job *job, const char *name, GError **error);
gboolean lease_keep_step(Store *store, const Job *job, const char *name, const char *result, GError **error);

typedef struct {
    JobState state;     /* JOB_QUEUED, JOB_SUCCEEDED or JOB_DEAD */
    gboolean uncounted; /* this attempt does not count against the limit */
    double pause;       /* before a queued job is due */
    const char *result; /* JSON, or NULL */
    const char *error;  /* likewise */
} JobOutcome;

/* Ends the lease. Success drops the job's steps. */
gboolean lease_finish(Store *store, const Job *job, const JobOutcome *outcome, GError **error);

/* Ends the lease, and deletes the job. */
gboolean lease_discard(Store *store, const Job *job, GError **error);
