/* The form that sets a report up, or changes one. */
#include <linkhash.h>

#include "base/array.h"
#include "jobs/reports/alert.h"
#include "jobs/reports/content.h"
#include "store/boards/boards.h"
#include "web/ask/question.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/reports/actions.h"
#include "web/reports/handlers.h"
#include "web/reports/pages.h"

#define CHANNEL_BOX "channel:" /* with a channel's name, the name of its check box */

/* The posted form as the API's body. A form leaves out a box that is not ticked, and names each box apart. */
static json_object *
body_of_form(json_object *form)
{
    json_object *body = json_object_new_object();
    json_object *channels = json_object_new_array();
    json_set_bool(body, "csv", FALSE);
    json_add_array(body, "to");
    struct json_object_iter field;
    json_object_object_foreachC (form, field) {
        if (g_str_has_prefix(field.key, CHANNEL_BOX))
            json_push_string(channels, field.key + strlen(CHANNEL_BOX));
        else if (json_object_get_string_len(field.val) > 0)
            json_set(body, field.key, json_object_get(field.val));
    }
    json_set(body, "channels", channels);
    return body;
}

/* A stored report as the same kind of body. */
static json_object *
body_of_report(json_object *report)
{
    const ReportChoices choices = choices_from_json(json_get(report, "choices"));
    json_object *body = choices_to_json(&choices), *channels = json_add_array(body, "channels");
    json_object *recipients = json_get(report, "recipients");
    g_autoptr(GString) to = g_string_new(NULL);
    for (gsize i = 0; i < json_length(recipients); i++) {
        const char *name = json_get_string(json_at(recipients, i), "name");
        if (recipient_kind(json_at(recipients, i)) == RECIPIENT_CHANNEL)
            json_push_string(channels, name);
        else
            g_string_append_printf(to, "%s%s", to->len > 0 ? ", " : "", name);
    }
    json_set_string(body, "to", to->str);
    return body;
}

static void
add_channels(const Request *request, json_object *page, json_object *chosen)
{
    json_object *channels = json_add_array(page, "channels");
    FOR_EACH (const ChannelSettings, channel, request->services->settings->channels) {
        if (!audience_may_post(channel, request->user))
            continue;
        json_object *entry = json_push_object(channels);
        json_set_string(entry, "name", channel->head.name);
        json_set_string(entry, "kind", channel_kind_names[channel->kind]);
        for (gsize i = 0; i < json_length(chosen); i++) {
            if (g_ascii_strcasecmp(json_object_get_string(json_at(chosen, i)), channel->head.name) == 0)
                json_set_bool(entry, "is_chosen", TRUE);
        }
    }
}

/* The figures that an alert can watch. If the query fails just now, the form goes without them. */
static void
add_figures(const Request *request, json_object *page, json_object *pin)
{
    json_set_string(page, "question", json_get_string(pin, "question"));
    g_autoptr(Answer) answer = content_answer(request->services, question_of(request), pin, TRUE, NULL);
    if (answer == NULL)
        return;
    g_autoptr(json_object) result = answer_parse(answer);
    g_autoptr(Display) display = display_of_result(result);
    json_set_string(page, "sentence", json_get_string(result, "text"));
    json_object *figures = json_add_array(page, "figures");
    for (guint i = 0; i < display->count; i++) {
        const Format *format = &display->columns[i].format;
        if (!alert_can_watch(display, i))
            continue;
        json_object *figure = json_push_object(figures);
        json_set_string(figure, "name", json_get_string(json_at(json_get(result, "columns"), i), "name"));
        json_set_string(figure, "heading", display->columns[i].heading);
        json_set_string(figure, "unit",
                        format->kind == FORMAT_DURATION ? time_unit_names[format->unit] : NULL);
    }
}

/* `body` holds what the fields are filled in with. `pin` is NULL for a board. */
static json_object *
form_page(const Request *request, const char *title, json_object *body, json_object *pin)
{
    static const char *const fields[] = { "board_id", "answer_id", "title", "every",     "at",
                                          "weekday",  "day",       "cron",  "time_zone", "to",
                                          "csv",      "alert",     "bound", "column" };
    const Settings *settings = request->services->settings;
    json_object *page = report_page_new(request, title);
    json_object *values = json_add_object(page, "values");
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        json_set(values, fields[i], json_object_get(json_get(body, fields[i])));
    json_object *weekdays = json_add_array(page, "weekdays"), *domains = json_add_array(page, "domains");
    for (const char *const *weekday = weekday_names; *weekday != NULL; weekday++)
        json_push_string(weekdays, *weekday);
    for (GStrv domain = settings->mail.domains; *domain != NULL; domain++)
        json_push_string(domains, *domain);
    json_set_int(page, "last_day", REPORT_LAST_DAY);
    json_set_int(page, "title_max_chars", REPORT_TITLE_MAX_CHARS);
    json_set_bool(page, "has_mail", settings->mail.url != NULL);
    add_channels(request, page, json_get(body, "channels"));
    if (pin != NULL)
        add_figures(request, page, pin);
    return page;
}

/* Fills in what a new report starts with. `subject` is the board's title or the answer's question. */
static void
suggest(const Request *request, json_object *body, const char *subject)
{
    const Settings *settings = request->services->settings;
    g_autofree char *title = text_shorten(subject, REPORT_TITLE_MAX_CHARS);
    g_autofree char *address =
        request->account != NULL ? audience_address_of(settings, request->account) : NULL;
    json_set_string(body, "title", title);
    json_set_string(body, "every", "week");
    json_set_string(body, "time_zone", report_usual_zone(settings, question_of(request)));
    json_set_string(body, "to", address != NULL ? request->user.name : NULL);
}

/* With no `problem`, it is the form as it first appears. */
static gboolean
send_new_form(Request *request, json_object *body, const GError *problem, GError **error)
{
    const char *answer_id = json_get_string(body, "answer_id"), *board_id = json_get_string(body, "board_id");
    if (answer_id == NULL && board_id == NULL)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "open a board or an answer, and choose Send regularly there");
    g_autoptr(json_object) subject =
        answer_id != NULL ? reports_pin_of_answer(request, answer_id, error)
                          : board_get(request->services->store, request->user, board_id, error);
    if (subject == NULL)
        return FALSE;
    if (problem == NULL)
        suggest(request, body, json_get_string(subject, answer_id != NULL ? "question" : "title"));
    g_autoptr(json_object) page = form_page(request, "New report", body, answer_id != NULL ? subject : NULL);
    json_set_string(page, "board_title", answer_id == NULL ? json_get_string(subject, "title") : NULL);
    json_set_bool(page, "takes_browser_zone", problem == NULL && question_of(request).time_zone == NULL);
    return page_send(request, page_set_problem(page, "problem", problem), "report_form", page, error);
}

gboolean
page_report_new(Request *request, GError **error)
{
    g_autofree char *answer_id = request_query(request, "answer");
    g_autofree char *board_id = request_query(request, "board");
    g_autoptr(json_object) body = json_object_new_object();
    json_set_string(body, "answer_id", answer_id);
    json_set_string(body, "board_id", answer_id == NULL ? board_id : NULL);
    return send_new_form(request, body, NULL, error);
}

gboolean
page_report_add(Request *request, GError **error)
{
    if (!fields_parse(request, error))
        return FALSE;
    g_autoptr(json_object) body = body_of_form(request->fields);
    g_autoptr(GError) problem = NULL;
    g_autofree char *id = reports_add(request, body, &problem);
    if (id == NULL)
        return page_keeps_problem(&problem, error) && send_new_form(request, body, problem, error);
    reply_redirect(request, "/reports/%s", id);
    return TRUE;
}

/* With no `posted` body, it shows the report as it is stored. */
static gboolean
send_edit_form(Request *request, json_object *posted, const GError *problem, GError **error)
{
    g_autoptr(json_object) report = reports_open(request, REPORT_TO_CHANGE, error);
    if (report == NULL)
        return FALSE;
    g_autoptr(json_object) body = posted != NULL ? json_object_get(posted) : body_of_report(report);
    g_autoptr(json_object) page = form_page(request, "Change the report", body, json_get(report, "pin"));
    json_set_string(page, "report_id", request->argument);
    return page_send(request, page_set_problem(page, "problem", problem), "report_form", page, error);
}

gboolean
page_report_edit(Request *request, GError **error)
{
    return send_edit_form(request, NULL, NULL, error);
}

gboolean
page_report_change(Request *request, GError **error)
{
    if (!fields_parse(request, error))
        return FALSE;
    g_autoptr(json_object) body = body_of_form(request->fields);
    g_autoptr(GError) problem = NULL;
    if (!reports_change(request, body, &problem))
        return page_keeps_problem(&problem, error) && send_edit_form(request, body, problem, error);
    reply_redirect(request, "/reports/%s", request->argument);
    return TRUE;
}
