/* The API's routes for reports and alerts. */
#include "jobs/reports/view.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/reports/actions.h"
#include "web/reports/handlers.h"
#include "web/viewer.h"

static gboolean
send_report(Request *request, int status, const char *id, GError **error)
{
    g_autoptr(json_object) report =
        report_open(request->services->store, viewer_of(request), id, REPORT_TO_SEE, error);
    return report != NULL && reply_result(request, status, report_view(report, viewer_of(request)));
}

gboolean
api_report_add(Request *request, GError **error)
{
    g_autofree char *id = fields_parse(request, error) ? reports_add(request, request->fields, error) : NULL;
    return id != NULL && send_report(request, 201, id, error);
}

gboolean
api_reports(Request *request, GError **error)
{
    return reply_list(request, "reports", report_views(request->services->store, viewer_of(request), error));
}

gboolean
api_report(Request *request, GError **error)
{
    return send_report(request, 200, request->argument, error);
}

gboolean
api_report_change(Request *request, GError **error)
{
    return fields_parse(request, error) && reports_change(request, request->fields, error) &&
           api_report(request, error);
}

gboolean
api_report_delete(Request *request, GError **error)
{
    if (!reports_delete(request, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}

gboolean
api_report_run(Request *request, GError **error)
{
    return reports_run(request, error) && send_report(request, 202, request->argument, error);
}

gboolean
api_report_test(Request *request, GError **error)
{
    const char *to = NULL;
    const Field fields[] = { { "to", .text = &to }, { NULL } };
    return fields_read(request, fields, error) && reports_test(request, to, error) &&
           send_report(request, 202, request->argument, error);
}

gboolean
api_report_stop(Request *request, GError **error)
{
    gboolean stopped = TRUE;
    const Field fields[] = { { "stopped", .flag = &stopped }, { NULL } };
    return fields_read(request, fields, error) && reports_stop(request, stopped, error) &&
           api_report(request, error);
}
