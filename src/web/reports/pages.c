/* The list of reports, and the page of one. */
#include "web/reports/pages.h"

#include "base/assets.h"
#include "base/zone.h"
#include "jobs/reports/content.h"
#include "jobs/reports/view.h"
#include "store/boards/boards.h"
#include "web/answer/answer.h"
#include "web/answer/highlight.h"
#include "web/ask/question.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/reports/actions.h"
#include "web/reports/handlers.h"
#include "web/viewer.h"

json_object *
report_page_new(const Request *request, const char *title)
{
    const Settings *settings = request->services->settings;
    json_object *page = page_new(request, "reports", title);
    json_set_string(json_get(page, "digests"), "reports", asset_find("static/reports.css")->digest);
    json_set_string(json_get(page, "digests"), "reports_script", asset_find("static/reports.js")->digest);
    json_set_bool(page, "can_send", settings->mail.url != NULL || settings->channels->len > 0);
    return page;
}

/* In the report's own zone, as its times are. */
static void
set_next_time(json_object *view)
{
    const char *next_at = json_get_string(view, "next_at");
    g_autoptr(GDateTime) utc = next_at != NULL ? g_date_time_new_from_iso8601(next_at, NULL) : NULL;
    g_autoptr(GTimeZone) zone = zone_find(json_get_string(view, "time_zone"), NULL);
    g_autoptr(GDateTime) local = utc != NULL && zone != NULL ? g_date_time_to_timezone(utc, zone) : NULL;
    g_autofree char *text = local != NULL ? g_date_time_format(local, "%A %-d %B at %H:%M") : NULL;
    json_set_string(view, "next", text);
}

static void
dress_views(const Request *request, json_object *views)
{
    page_set_moments(views, "ran_at");
    for (gsize i = 0; i < json_length(views); i++) {
        json_object *view = json_at(views, i), *recipients = json_get(view, "recipients");
        json_object *own = report_recipient_for(view, request->user.name);
        json_set_bool(view, "is_own", g_strcmp0(json_get_string(view, "owner"), request->user.name) == 0);
        json_set_bool(view, "is_alert", !g_str_equal(json_get_string(view, "alert"), "none"));
        json_set_bool(view, "is_received", own != NULL);
        json_set_bool(view, "is_stopped", json_get_bool(own, "stopped"));
        set_next_time(view);
        page_set_moments(recipients, "outcome_at");
        for (gsize j = 0; j < json_length(recipients); j++) {
            g_autofree char *label = recipient_label(json_at(recipients, j));
            json_set_string(json_at(recipients, j), "label", label);
        }
    }
}

gboolean
page_reports(Request *request, GError **error)
{
    g_autoptr(json_object) views = report_views(request->services->store, viewer_of(request), error);
    if (views == NULL)
        return FALSE;
    dress_views(request, views);
    g_autoptr(json_object) page = report_page_new(request, "Reports");
    json_object *own = json_add_array(page, "own"), *received = json_add_array(page, "received"),
                *others = json_add_array(page, "others");
    for (gsize i = 0; i < json_length(views); i++) {
        json_object *view = json_at(views, i);
        json_object_array_add(json_get_bool(view, "is_own")        ? own
                              : json_get_bool(view, "is_received") ? received
                                                                   : others,
                              json_object_get(view));
    }
    return page_send(request, 200, "reports", page, error);
}

gboolean
page_report(Request *request, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_SEE, error);
    if (report == NULL)
        return FALSE;
    g_autoptr(json_object) views = json_object_new_array();
    json_object *view = report_view(report, viewer_of(request));
    json_object_array_add(views, view);
    dress_views(request, views);
    g_autoptr(json_object) page = report_page_new(request, json_get_string(view, "title"));
    json_set(page, "report", json_object_get(view));
    const char *board_id = json_get_string(report, "board_id");
    g_autoptr(json_object) board =
        board_id != NULL ? board_get(request->services->store, request->user, board_id, NULL) : NULL;
    json_set_string(page, "board_title", json_get_string(board, "title"));
    json_set_bool(page, "has_started", request_query_number(request, "started", 0) == 1);
    return page_send(request, 200, "report", page, error);
}

/* Where a mail's link leads: the report's answer as it is now, with the reader's own rights. */
gboolean
page_report_answer(Request *request, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_SEE, error);
    if (report == NULL)
        return FALSE;
    json_object *pin = json_get(report, "pin"), *choices = json_get(report, "choices");
    if (pin == NULL) {
        reply_redirect(request, "/boards/%s", json_get_string(report, "board_id"));
        return TRUE;
    }
    Question asker = question_of(request);
    asker.time_zone = json_get_string(choices, "time_zone");
    gboolean is_owner = g_strcmp0(json_get_string(report, "owner"), request->user.name) == 0;
    g_autoptr(Answer) answer = content_answer(request->services, asker, pin, is_owner, error);
    if (answer == NULL)
        return FALSE;
    g_autoptr(json_object) result = answer_parse(answer);
    answer_mark_saved(result);
    g_autoptr(json_object) page = report_page_new(request, json_get_string(choices, "title"));
    json_set_string(page, "report_id", request->argument);
    json_set(
        page, "answer",
        answer_view(result, highlight_dialect(request->services->catalog, json_get_string(pin, "source"))));
    return page_send(request, 200, "report_answer", page, error);
}

static gboolean
set_paused(const Request *request, gboolean paused, GError **error)
{
    g_autoptr(json_object) change = json_object_new_object();
    json_set_bool(change, "paused", paused);
    return reports_change(request, change, error);
}

gboolean
page_report_act(Request *request, GError **error)
{
    const char *button = NULL;
    const Field fields[] = { { "do", .text = &button, .required = TRUE }, { NULL } };
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_SEE, error);
    if (report == NULL || !fields_read(request, fields, error))
        return FALSE;
    gboolean deletes = g_str_equal(button, "delete"), is_done = FALSE;
    if (deletes)
        is_done = reports_delete(request, error);
    else if (g_str_equal(button, "pause") || g_str_equal(button, "resume"))
        is_done = set_paused(request, g_str_equal(button, "pause"), error);
    else if (g_str_equal(button, "stop") || g_str_equal(button, "restart"))
        is_done = reports_stop(request, g_str_equal(button, "stop"), error);
    else
        return fail_with(error, ERROR_BAD_REQUEST, "a report has no such button");
    if (is_done)
        reply_redirect(request, "/reports%s%s", deletes ? "" : "/", deletes ? "" : request->argument);
    return is_done;
}

/* With `to` it sends a test to that recipient, and without it runs the report as its schedule would. */
gboolean
page_report_send(Request *request, GError **error)
{
    const char *to = NULL;
    const Field fields[] = { { "to", .text = &to }, { NULL } };
    if (!fields_read(request, fields, error) ||
        !(to != NULL ? reports_test(request, to, error) : reports_run(request, error)))
        return FALSE;
    reply_redirect(request, "/reports/%s?started=1", request->argument);
    return TRUE;
}
