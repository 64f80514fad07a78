#include "web/reports/actions.h"

#include "store/reports/recipients.h"
#include "store/reports/reports.h"
#include "web/answer/earlier.h"
#include "web/ask/question.h"
#include "web/viewer.h"

json_object *
reports_open(const Request *request, ReportPurpose purpose, GError **error)
{
    return report_open(request->services->store, viewer_of(request), request->argument, purpose, error);
}

json_object *
reports_pin_of_answer(const Request *request, const char *answer_id, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find_to_save(request, answer_id, NULL, error);
    if (answer == NULL)
        return NULL;
    json_object *pin = json_object_new_object();
    json_set_string(pin, "source", answer->source);
    json_set_string(pin, "question", answer->question);
    json_set_string(pin, "sql", answer->sql);
    json_set_string(pin, "footprint", answer->footprint);
    json_set_string(pin, "meaning", answer->meaning);
    json_set_string(pin, "standing", answer->standing);
    return pin;
}

char *
reports_add(const Request *request, json_object *body, GError **error)
{
    ReportRequest wanted = { .choices = choices_from_json(NULL) };
    if (!report_request_read(body, TRUE, &wanted, error))
        return NULL;
    g_autoptr(json_object) pin =
        wanted.answer_id != NULL ? reports_pin_of_answer(request, wanted.answer_id, error) : NULL;
    if (wanted.answer_id != NULL && pin == NULL)
        return NULL;
    return report_add(request->services, question_of(request), pin, &wanted, error);
}

/* An administrator may pause anyone's report. Any other change would send rows with the owner's rights. */
gboolean
reports_change(const Request *request, json_object *body, GError **error)
{
    gboolean only_pauses = json_object_object_length(body) == 1 &&
                           json_object_is_type(json_get(body, "paused"), json_type_boolean) &&
                           json_get_bool(body, "paused");
    g_autoptr(json_object) report =
        reports_open(request, only_pauses ? REPORT_TO_END : REPORT_TO_CHANGE, error);
    if (report == NULL)
        return FALSE;
    return only_pauses ? report_drop_schedule(request->services->store, request->argument, error)
                       : report_change(request->services, question_of(request), report, body, error);
}

gboolean
reports_delete(const Request *request, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_END, error);
    return report != NULL && report_delete(request->services->store, request->argument, error);
}

gboolean
reports_run(const Request *request, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_CHANGE, error);
    return report != NULL && report_run_now(request->services, report, error);
}

gboolean
reports_test(const Request *request, const char *to, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_CHANGE, error);
    return report != NULL && report_send_test(request->services->store, report, to, error);
}

gboolean
reports_stop(const Request *request, gboolean stopped, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_SEE, error);
    if (report == NULL)
        return FALSE;
    json_object *own = report_recipient_for(report, request->user.name);
    if (own == NULL)
        return fail_with(error, ERROR_CONFLICT, "you are not among this report's recipients");
    return recipient_set_stopped(request->services->store, json_get_string(own, "id"), stopped, error);
}
