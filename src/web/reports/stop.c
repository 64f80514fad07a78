/*
 * The link in each mail by which a recipient stops a report. Its token stands in for signing in. Opening it
 * changes nothing, because mail servers open links to scan them.
 */
#include "store/reports/recipients.h"
#include "store/reports/reports.h"
#include "web/page.h"
#include "web/reports/handlers.h"

static json_object *
find_recipient(const Request *request, GError **error)
{
    g_autoptr(GError) failure = NULL;
    json_object *recipient = recipient_find_by_token(request->services->store, request->argument, &failure);
    if (error_is(failure, ERROR_NOT_FOUND))
        return fail_null(error, ERROR_NOT_FOUND,
                         "this report is no longer sent to you, or the link is not whole");
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return recipient;
}

gboolean
page_stop(Request *request, GError **error)
{
    g_autoptr(json_object) recipient = find_recipient(request, error);
    g_autoptr(json_object) report =
        recipient != NULL ? report_find(request->services->store, json_get_string(recipient, "report"), error)
                          : NULL;
    if (report == NULL)
        return FALSE;
    g_autoptr(json_object) page = page_new(request, NULL, "Stop a report");
    json_set_string(page, "report_title", json_get_string(json_get(report, "choices"), "title"));
    json_set_string(page, "recipient", json_get_string(recipient, "name"));
    json_set_string(page, "token", json_get_string(recipient, "token"));
    json_set_bool(page, "is_stopped", json_get_bool(recipient, "stopped"));
    return page_send(request, 200, "report_stop", page, error);
}

/* A mail client's own button posts here too (RFC 8058). It may send any kind of body, and follows no
 * redirect. */
gboolean
page_stop_confirm(Request *request, GError **error)
{
    g_autoptr(json_object) recipient = find_recipient(request, error);
    gboolean stops = request_query_number(request, "undo", 0) == 0;
    return recipient != NULL &&
           recipient_set_stopped(request->services->store, json_get_string(recipient, "id"), stops, error) &&
           page_stop(request, error);
}
