#include "jobs/reports/manage.h"

#include "jobs/quota.h"
#include "jobs/reports/alert.h"
#include "jobs/reports/content.h"
#include "jobs/reports/deliver.h"
#include "jobs/reports/run.h"
#include "jobs/scheduler.h"
#include "store/boards/boards.h"
#include "store/queue/wakeup.h"
#include "store/reports/reports.h"
#include "store/shape.h"

json_object *
report_recipient_for(json_object *report, const char *user)
{
    json_object *recipients = json_get(report, "recipients");
    for (gsize i = 0; i < json_length(recipients); i++) {
        json_object *recipient = json_at(recipients, i);
        if (recipient_kind(recipient) == RECIPIENT_USER &&
            g_strcmp0(json_get_string(recipient, "name"), user) == 0)
            return recipient;
    }
    return NULL;
}

json_object *
report_open(Store *store, Viewer viewer, const char *id, ReportPurpose purpose, GError **error)
{
    g_autoptr(json_object) report = report_find(store, id, error);
    if (report == NULL || json_set(report, "recipients", recipients_of(store, id, error)) == NULL)
        return NULL;
    if (g_strcmp0(json_get_string(report, "owner"), viewer.user) == 0)
        return g_steal_pointer(&report);
    if (!viewer.admin && report_recipient_for(report, viewer.user) == NULL) {
        shape_fail_missing("report", error);
        return NULL;
    }
    if (purpose > (viewer.admin ? REPORT_TO_END : REPORT_TO_SEE))
        return fail_null(error, ERROR_FORBIDDEN, "only the report's owner may do this");
    return g_steal_pointer(&report);
}

/* A report as it is to be stored. */
typedef struct {
    ReportChoices choices;
    char *title;
    AlertVerdict *trial; /* holds the words of a new condition */
    json_object *recipients;
    gboolean has_new_condition;
} ReportDraft;

static void
draft_clear(ReportDraft *draft)
{
    g_free(draft->title);
    g_clear_pointer(&draft->trial, alert_verdict_free);
    json_object_put(draft->recipients);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReportDraft, draft_clear)

static gboolean
is_same_condition(const ReportChoices *a, const ReportChoices *b)
{
    return a->alert == b->alert && (a->alert == ALERT_NONE || a->alert == ALERT_ROWS ||
                                    (a->bound == b->bound && g_strcmp0(a->column, b->column) == 0));
}

static gboolean
try_condition(ReportDraft *draft, Services *services, Question owner, json_object *pin, GError **error)
{
    if (pin == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "an alert watches one answer, and not a board");
    owner.time_zone = draft->choices.time_zone;
    g_autoptr(Answer) answer = content_answer(services, owner, pin, TRUE, error);
    g_autoptr(json_object) result = answer != NULL ? answer_parse(answer) : NULL;
    draft->choices.condition = NULL;
    draft->trial = result != NULL ? alert_judge(&draft->choices, result, "", error) : NULL;
    if (draft->trial == NULL)
        return FALSE;
    draft->choices.column = draft->trial->column;
    draft->choices.condition = draft->trial->condition;
    return TRUE;
}

/* Tells the owner now of a user who would get nothing. Those on the list already are no reason to refuse a
 * change. */
static gboolean
check_new_readers(Services *services, const char *owner, json_object *report, json_object *recipients,
                  GError **error)
{
    for (gsize i = 0; i < json_length(recipients); i++) {
        const char *name = json_get_string(json_at(recipients, i), "name");
        if (recipient_kind(json_at(recipients, i)) != RECIPIENT_USER || g_strcmp0(name, owner) == 0 ||
            report_recipient_for(report, name) != NULL)
            continue;
        g_autoptr(GError) failure = NULL;
        g_autoptr(Account) reader = work_find_owner(services->store, name, &failure);
        if (reader == NULL || !content_check_reader(services, report, account_user(reader), &failure))
            return audience_refuse(json_at(recipients, i), failure, error);
    }
    return TRUE;
}

/* `report` is the stored one, or for a new report just {board_id, pin}. */
static gboolean
draft_prepare(ReportDraft *draft, Services *services, Question owner, json_object *report,
              const ReportRequest *request, GError **error)
{
    draft->choices.title = draft->title = text_one_line(draft->choices.title);
    if (*draft->title == '\0' || g_utf8_strlen(draft->title, -1) > REPORT_TITLE_MAX_CHARS)
        return fail_with(error, ERROR_BAD_REQUEST, "give it a \"title\" of 1 to %d characters",
                         REPORT_TITLE_MAX_CHARS);
    g_autofree char *cron = choices_cron(&draft->choices);
    if (!scheduler_check(cron, draft->choices.time_zone, error))
        return FALSE;
    draft->recipients = audience_read(services, owner.user.name, request->to, request->channels,
                                      json_get(report, "recipients"), error);
    if (draft->recipients == NULL ||
        !check_new_readers(services, owner.user.name, report, draft->recipients, error))
        return FALSE;
    const ReportChoices before = choices_from_json(json_get(report, "choices"));
    draft->has_new_condition = !is_same_condition(&before, &draft->choices);
    return !draft->has_new_condition || draft->choices.alert == ALERT_NONE ||
           try_condition(draft, services, owner, json_get(report, "pin"), error);
}

static json_object *
input_for(const char *id)
{
    json_object *input = json_object_new_object();
    json_set_string(input, "report", id);
    return input;
}

static gboolean
schedule(Store *store, const char *id, const char *owner, const ReportChoices *choices, GError **error)
{
    g_autofree char *cron = choices_cron(choices);
    g_autoptr(json_object) input = input_for(id);
    const NewSchedule wanted = { owner, cron, choices->time_zone, REPORT_WORKFLOW, json_text(input) };
    g_autoptr(json_object) added = scheduler_add(store, &wanted, error);
    return added != NULL && report_set_schedule(store, id, json_get_string(added, "id"), error);
}

/* Call it in a transaction. */
static gboolean
draft_store(const ReportDraft *draft, Store *store, const char *id, const char *owner, gboolean paused,
            GError **error)
{
    g_autoptr(json_object) choices = choices_to_json(&draft->choices);
    return report_set_choices(store, id, choices, error) &&
           recipients_replace(store, id, draft->recipients, error) &&
           (!draft->has_new_condition || recipients_reset(store, id, error)) &&
           report_drop_schedule(store, id, error) &&
           (paused || schedule(store, id, owner, &draft->choices, error));
}

char *
report_add(Services *services, Question owner, json_object *pin, const ReportRequest *request, GError **error)
{
    Store *store = services->store;
    g_autoptr(json_object) board =
        pin == NULL ? board_get(store, owner.user, request->board_id, error) : NULL;
    if (pin == NULL && board == NULL)
        return NULL;
    g_autofree char *usual_title =
        text_shorten(pin != NULL ? json_get_string(pin, "question") : json_get_string(board, "title"),
                     REPORT_TITLE_MAX_CHARS);
    g_auto(ReportDraft) draft = { request->choices };
    if (draft.choices.title == NULL)
        draft.choices.title = usual_title;
    if (draft.choices.time_zone == NULL)
        draft.choices.time_zone = report_usual_zone(services->settings, owner);
    g_autoptr(json_object) blank = json_object_new_object();
    json_set_string(blank, "board_id", request->board_id);
    json_set(blank, "pin", json_object_get(pin));
    if (!draft_prepare(&draft, services, owner, blank, request, error))
        return NULL;

    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autofree char *id =
        transaction != NULL ? report_insert(store, owner.user.name, request->board_id, pin, error) : NULL;
    return id != NULL && draft_store(&draft, store, id, owner.user.name, request->paused, error) &&
                   store_commit(transaction, error)
               ? g_steal_pointer(&id)
               : NULL;
}

gboolean
report_change(Services *services, Question owner, json_object *report, json_object *body, GError **error)
{
    ReportRequest request = { .choices = choices_from_json(json_get(report, "choices")),
                              .paused = json_get(report, "schedule") == NULL };
    if (!report_request_read(body, FALSE, &request, error))
        return FALSE;
    g_auto(ReportDraft) draft = { request.choices };
    if (!draft_prepare(&draft, services, owner, report, &request, error) ||
        (!request.paused && !content_check_standing(services, report, error)))
        return FALSE;
    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    return transaction != NULL &&
           draft_store(&draft, services->store, json_get_string(report, "id"), owner.user.name,
                       request.paused, error) &&
           store_commit(transaction, error);
}

const char *
report_usual_zone(const Settings *settings, Question asker)
{
    return asker.time_zone != NULL              ? asker.time_zone
           : settings->server.time_zone != NULL ? settings->server.time_zone
                                                : "UTC";
}

/* The runner is woken again, since the first wakeup came before the commit. */
static gboolean
commit_jobs(Store *store, StoreTransaction *transaction, GError **error)
{
    if (!store_commit(transaction, error))
        return FALSE;
    wakeup_send(store);
    return TRUE;
}

gboolean
report_run_now(Services *services, json_object *report, GError **error)
{
    g_autoptr(json_object) input = input_for(json_get_string(report, "id"));
    const NewJob job = { REPORT_WORKFLOW, json_get_string(report, "owner"), json_text(input),
                         .coalesce = TRUE };
    gboolean repeated = FALSE;
    g_autoptr(StoreTransaction) transaction = store_begin(services->store, error);
    g_autofree char *id = transaction != NULL ? quota_add_job(services, &job, &repeated, error) : NULL;
    return id != NULL && commit_jobs(services->store, transaction, error);
}

gboolean
report_send_test(Store *store, json_object *report, const char *to, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    json_object *recipients = json_get(report, "recipients");
    guint count = 0;
    for (gsize i = 0; i < json_length(recipients); i++) {
        g_autofree char *label = recipient_label(json_at(recipients, i));
        if (json_get_bool(json_at(recipients, i), "stopped") || (to != NULL && !g_str_equal(to, label)))
            continue;
        if (!delivery_queue(store, json_at(recipients, i), TRUE, error))
            return FALSE;
        count++;
    }
    if (count == 0)
        return fail_with(error, ERROR_CONFLICT,
                         to != NULL ? "the report has no such recipient, or they have stopped it"
                                    : "all its recipients have stopped it");
    return commit_jobs(store, transaction, error);
}
