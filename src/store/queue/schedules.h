/*
 * Workflows that recur. jobs/scheduler.h works out their times. As JSON, which the caller frees, one is
 * {id, owner, cron, time_zone, workflow, input, created_at, next_at, last_workflow_id}.
 */
#pragma once

#include "store/queue/queue.h"

#define SCHEDULES_MAX 100

typedef struct {
    const char *owner;
    const char *cron;
    const char *time_zone;
    const char *workflow;
    const char *input;
    const char *pin; /* the id of a pin that it is deleted with; may be NULL */
} NewSchedule;

/* More than SCHEDULES_MAX for one owner is an ERROR_CONFLICT. */
json_object *schedule_add(Store *store, const NewSchedule *schedule, gint64 first_at, GError **error);

json_object *schedule_get(Store *store, Viewer viewer, const char *id, GError **error);

/* An array, oldest first. */
json_object *schedules_list(Store *store, Viewer viewer, GError **error);

gboolean schedule_delete(Store *store, Viewer viewer, const char *id, GError **error);

/* The time after `now` at which a schedule is next due; or -1, with `error` set. */
typedef gint64 NextTime(const char *cron, const char *time_zone, gint64 now, GError **error);

/*
 * Queues a job for each schedule that is due at `now`, and moves the schedule on in the same transaction, so
 * that of all the machines that call this only one does. One with no next time is tried again in an hour.
 */
gboolean schedules_fire(Store *store, gint64 now, NextTime *next_time, GError **error);
