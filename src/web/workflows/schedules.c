/* The API's routes for schedules. */
#include "jobs/scheduler.h"
#include "jobs/workflows.h"
#include "web/fields.h"
#include "web/quota.h"
#include "web/reply.h"
#include "web/viewer.h"
#include "web/workflows/handlers.h"

gboolean
api_schedule_add(Request *request, GError **error)
{
    g_autoptr(json_object) no_input = json_object_new_object();
    json_object *input = no_input;
    NewSchedule schedule = { .owner = request->user.name, .time_zone = "UTC" };
    const Field fields[] = {
        { "cron", .text = &schedule.cron, .required = TRUE },
        { "time_zone", .text = &schedule.time_zone },
        { "workflow", .text = &schedule.workflow, .required = TRUE },
        { "input", .object = &input },
        { NULL },
    };
    if (!fields_read(request, fields, error))
        return FALSE;
    const Workflow *workflow =
        workflow_admit(request->services, viewer_of(request), schedule.workflow, input, error);
    if (workflow == NULL) {
        quota_record_refusal(request, "workflow", *error);
        return FALSE;
    }
    schedule.workflow = workflow->name;
    schedule.input = json_text(input);
    schedule.pin = json_get_string(input, "pin");
    return reply_result(request, 201, scheduler_add(request->services->store, &schedule, error));
}

gboolean
api_schedules(Request *request, GError **error)
{
    return reply_list(request, "schedules",
                      schedules_list(request->services->store, viewer_of(request), error));
}

gboolean
api_schedule(Request *request, GError **error)
{
    return reply_result(request, 200,
                        schedule_get(request->services->store, viewer_of(request), request->argument, error));
}

gboolean
api_schedule_delete(Request *request, GError **error)
{
    if (!schedule_delete(request->services->store, viewer_of(request), request->argument, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}
