/* Works out when each schedule is next due, and queues its job then. */
#pragma once

#include "store/queue/schedules.h"

/* As schedule_add(), for its next due time. A bad expression or zone is an ERROR_BAD_REQUEST. */
json_object *scheduler_add(Store *store, const NewSchedule *schedule, GError **error);

/* Queues the jobs that are due. Times that passed while no runner was up count as one. */
gboolean scheduler_tick(Store *store, GError **error);

/* Fails with ERROR_BAD_REQUEST where scheduler_add() would, over the times or the zone. */
gboolean scheduler_check(const char *cron, const char *time_zone, GError **error);
