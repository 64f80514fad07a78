#include "jobs/scheduler.h"

#include "jobs/cron.h"

static gint64
next_time(const char *expression, const char *time_zone, gint64 now, GError **error)
{
    g_autoptr(Cron) cron = cron_parse(expression, time_zone, error);
    if (cron == NULL)
        return -1;
    gint64 seconds = cron_next(cron, now / 1000);
    if (seconds != CRON_NEVER)
        return seconds * 1000;
    g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "\"%s\" names a day that never comes", expression);
    return -1;
}

gboolean
scheduler_check(const char *cron, const char *time_zone, GError **error)
{
    return next_time(cron, time_zone, store_now(), error) >= 0;
}

json_object *
scheduler_add(Store *store, const NewSchedule *schedule, GError **error)
{
    gint64 first_at = next_time(schedule->cron, schedule->time_zone, store_now(), error);
    return first_at >= 0 ? schedule_add(store, schedule, first_at, error) : NULL;
}

gboolean
scheduler_tick(Store *store, GError **error)
{
    return schedules_fire(store, store_now(), next_time, error);
}
