#include "jobs/reports/view.h"

#include "base/text.h"
#include "jobs/reports/audience.h"
#include "jobs/reports/manage.h"
#include "store/reports/reports.h"
#include "store/uploads/name.h"

#define MOST_NAMED 3

/* How an outcome is shown to those who may not know it. */
#define STATE_PRIVATE "private"

static void
copy_member(json_object *to, json_object *from, const char *name)
{
    json_set(to, name, json_object_get(json_get(from, name)));
}

/*
 * Whether an alert went out says something of the rows that it was checked on. If others could see that, they
 * could find a hidden figure by moving the bound.
 */
static json_object *
recipient_view(json_object *report, json_object *recipient, Viewer viewer)
{
    const char *reader = recipient_kind(recipient) == RECIPIENT_USER ? json_get_string(recipient, "name")
                                                                     : json_get_string(report, "owner");
    json_object *view = json_object_new_object();
    static const char *const shown[] = { "kind", "name", "stopped", "state", "outcome", "outcome_at" };
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
        copy_member(view, recipient, shown[i]);
    if (json_get_bool(recipient, "is_private") && g_strcmp0(reader, viewer.user) != 0) {
        g_autofree char *outcome =
            g_strdup_printf("Checked with the rights of %s, who alone can see what was found.",
                            reader != NULL ? reader : "its owner");
        json_set_string(view, "state", STATE_PRIVATE);
        json_set_string(view, "outcome", outcome);
        json_set(view, "outcome_at", json_object_get(json_get(report, "ran_at")));
    }
    return view;
}

static char *
describe_sent(json_object *recipients)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < json_length(recipients); i++) {
        if (recipient_state(json_at(recipients, i)) == DELIVERY_SENT)
            g_ptr_array_add(labels, recipient_label(json_at(recipients, i)));
    }
    g_autofree char *names =
        labels->len > MOST_NAMED ? g_strdup_printf("%u recipients", labels->len) : text_list(labels, "and");
    return labels->len > 1 ? g_strdup_printf("Sent to %s.", names) : NULL;
}

/* Of all the recipients' outcomes, the one that most needs to be seen. */
static void
sum_up(json_object *view, json_object *report, gboolean is_alert)
{
    static const char *const most_urgent_first[] = { "failed", "unchecked", "sending",
                                                     "sent",   "quiet",     STATE_PRIVATE };
    const char *problem = json_get_string(report, "problem");
    json_set_string(view, "state", problem != NULL ? "failed" : "none");
    json_set_string(view, "outcome",
                    problem != NULL ? problem
                    : is_alert      ? "Not checked yet."
                                    : "Not sent yet.");
    json_object *recipients = json_get(view, "recipients");
    for (gsize i = 0; problem == NULL && i < G_N_ELEMENTS(most_urgent_first); i++) {
        for (gsize j = 0; j < json_length(recipients); j++) {
            json_object *recipient = json_at(recipients, j);
            if (!g_str_equal(json_get_string(recipient, "state"), most_urgent_first[i]))
                continue;
            g_autofree char *sent =
                recipient_state(recipient) == DELIVERY_SENT ? describe_sent(recipients) : NULL;
            copy_member(view, recipient, "state");
            json_set_string(view, "outcome", sent != NULL ? sent : json_get_string(recipient, "outcome"));
            return;
        }
    }
}

json_object *
report_view(json_object *report, Viewer viewer)
{
    ReportChoices choices = choices_from_json(json_get(report, "choices"));
    gboolean is_owner = g_strcmp0(json_get_string(report, "owner"), viewer.user) == 0;
    gboolean sees_all = is_owner || viewer.admin;
    gboolean is_private = !is_owner && upload_is_name(json_get_string(json_get(report, "pin"), "source"));
    if (is_private && report_recipient_for(report, viewer.user) == NULL)
        choices.title = "A report on an uploaded file";
    /* These two name a column, which may be hidden from a recipient. */
    if (!sees_all || is_private)
        choices.column = choices.condition = NULL;
    json_object *view = choices_to_json(&choices);
    static const char *const shown[] = { "id", "owner", "board_id", "created_at", "next_at", "ran_at" };
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
        copy_member(view, report, shown[i]);
    json_set_string(view, "question",
                    sees_all && !is_private ? json_get_string(json_get(report, "pin"), "question") : NULL);
    json_set_bool(view, "paused", json_get(report, "schedule") == NULL);
    g_autofree char *times = choices_times_in_words(&choices);
    json_set_string(view, "when", times);

    json_object *all = json_get(report, "recipients");
    json_object *recipients = json_add_array(view, "recipients");
    for (gsize i = 0; i < json_length(all); i++) {
        json_object *recipient = json_at(all, i);
        if (sees_all || recipient == report_recipient_for(report, viewer.user))
            json_object_array_add(recipients, recipient_view(report, recipient, viewer));
    }
    sum_up(view, report, choices.alert != ALERT_NONE);
    if (is_private && json_get(report, "problem") != NULL)
        json_set_string(view, "outcome", "It could not be run. Its owner can see why.");
    return view;
}

json_object *
report_views(Store *store, Viewer viewer, GError **error)
{
    g_autoptr(json_object) reports = reports_list(store, viewer, error);
    g_autoptr(json_object) views = json_object_new_array();
    for (gsize i = 0; i < json_length(reports); i++) {
        json_object *report = json_at(reports, i);
        if (json_set(report, "recipients", recipients_of(store, json_get_string(report, "id"), error)) ==
            NULL)
            return NULL;
        json_object_array_add(views, report_view(report, viewer));
    }
    return reports != NULL ? g_steal_pointer(&views) : NULL;
}
