#include "jobs/reports/run.h"

#include "jobs/reports/alert.h"
#include "jobs/reports/content.h"
#include "jobs/reports/deliver.h"
#include "pipeline/rights/stored_answer.h"
#include "store/reports/reports.h"

typedef struct {
    const Work *work;
    json_object *report;
    ReportChoices choices;
    Answer *owners_answer; /* shared by all who get the owner's view */
} AlertRound;

static char *
queue_deliveries(const Work *work, G_GNUC_UNUSED const char *step, GError **error)
{
    Store *store = work->services->store;
    g_autoptr(json_object) recipients = recipients_of(store, json_get_string(work->input, "report"), error);
    for (gsize i = 0; i < json_length(recipients); i++) {
        if (!json_get_bool(json_at(recipients, i), "stopped") &&
            !delivery_queue(store, json_at(recipients, i), FALSE, error))
            return NULL;
    }
    return recipients != NULL ? g_strdup("{}") : NULL;
}

/* The step is stored with the deliveries, so an attempt that follows a crash queues none of them again. */
static gboolean
queue_deliveries_once(const Work *work, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(work->services->store, error);
    g_autofree char *done =
        transaction != NULL ? work_step(work, "deliveries", queue_deliveries, error) : NULL;
    return done != NULL && store_commit(transaction, error);
}

/* A crossing whose delivery ran out of attempts is not lost: each later check gives it more. */
static void
revive_delivery(Store *store, json_object *recipient)
{
    const char *job = json_get_string(recipient, "delivery");
    const Viewer rowsay = { .admin = TRUE };
    if (job != NULL && queue_state(store, rowsay, job, NULL) == JOB_DEAD)
        queue_retry(store, rowsay, job, NULL);
}

/* How the last delivery went matters more than that nothing new has happened. */
static gboolean
note_quiet(Store *store, json_object *recipient, gboolean is_met, GError **error)
{
    DeliveryState state = recipient_state(recipient);
    if (state == DELIVERY_SENDING || state == DELIVERY_FAILED || (state == DELIVERY_SENT && is_met))
        return TRUE;
    return recipient_note(store, json_get_string(recipient, "id"), DELIVERY_QUIET,
                          is_met ? "The condition is still met, and nothing new has crossed."
                                 : "The condition is not met, so nothing was sent.",
                          TRUE, error);
}

/* What was found and the delivery are stored together or not at all, and by only one of two checks that
 * overlap. */
static gboolean
record_verdict(Store *store, json_object *recipient, const Answer *answer, const AlertVerdict *verdict,
               GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 swapped = transaction != NULL ? recipient_swap_met(store, recipient, verdict->met, error) : -1;
    if (swapped <= 0)
        return swapped == 0;
    if (verdict->headline == NULL)
        return note_quiet(store, recipient, verdict->is_met, error) && store_commit(transaction, error);
    g_autofree char *stored = stored_answer_text(answer, NULL);
    return delivery_queue_crossing(store, recipient, stored, verdict, error) &&
           store_commit(transaction, error);
}

static gboolean
judge(AlertRound *round, json_object *recipient, const Addressee *addressee, GError **error)
{
    Services *services = round->work->services;
    g_autoptr(Answer) own = NULL;
    Answer **answer = addressee->is_other_user ? &own : &round->owners_answer;
    if (*answer == NULL)
        *answer =
            content_answer(services, content_asker(round->report, addressee->reader, round->work->deadline),
                           json_get(round->report, "pin"), !addressee->is_other_user, error);
    if (*answer == NULL)
        return FALSE;
    g_autoptr(json_object) result = answer_parse(*answer);
    g_autoptr(AlertVerdict) verdict =
        alert_judge(&round->choices, result, json_get_string(recipient, "met"), error);
    return verdict != NULL && record_verdict(services->store, recipient, *answer, verdict, error);
}

/*
 * A check that fails changes nothing of what is known, so it is no crossing and ends none. It is an error of
 * the job only if another attempt might do better.
 */
static gboolean
check_for(AlertRound *round, json_object *recipient, GError **error)
{
    Services *services = round->work->services;
    revive_delivery(services->store, recipient);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Addressee) addressee =
        addressee_find(services, json_get_string(round->report, "owner"), recipient, &failure);
    gboolean may_read = addressee != NULL && content_check_reader(services, round->report,
                                                                  account_user(addressee->reader), &failure);
    if (may_read && judge(round, recipient, addressee, &failure))
        return TRUE;

    const char *reason = !may_read && error_is(failure, ERROR_FORBIDDEN)
                             ? failure->message
                             : content_failure_words(error_kind(failure)->code);
    g_autofree char *label = recipient_label(recipient);
    g_autofree char *outcome = g_strdup_printf("Not checked for %s: %s.", label, reason);
    if (!recipient_note(services->store, json_get_string(recipient, "id"), DELIVERY_UNCHECKED, outcome,
                        may_read, error))
        return FALSE;
    if (!work_may_recover(failure))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

/* One recipient's failure does not hold up the others. Checking those again in a retry does no harm. */
static gboolean
check_alert(const Work *work, json_object *report, GError **error)
{
    g_autoptr(json_object) recipients =
        recipients_of(work->services->store, json_get_string(report, "id"), error);
    AlertRound round = { work, report, choices_from_json(json_get(report, "choices")) };
    gboolean checked_all = recipients != NULL;
    for (gsize i = 0; i < json_length(recipients); i++) {
        if (!json_get_bool(json_at(recipients, i), "stopped") &&
            !check_for(&round, json_at(recipients, i), checked_all ? error : NULL))
            checked_all = FALSE;
    }
    g_clear_pointer(&round.owners_answer, answer_free);
    return checked_all;
}

static gboolean
pause_for(Store *store, const char *id, const GError *reason, GError **error)
{
    g_autofree char *problem = g_strdup_printf("It was paused, because %s.", reason->message);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL && report_drop_schedule(store, id, error) &&
           report_note_run(store, id, problem, error) && store_commit(transaction, error);
}

static gboolean
run(const Work *work, json_object *report, GError **error)
{
    Store *store = work->services->store;
    const char *id = json_get_string(report, "id");
    if (work->job->schedule != NULL && json_get(report, "schedule") == NULL)
        return TRUE; /* it has been paused since this job was queued */
    g_autoptr(GError) failure = NULL;
    if (!content_check_standing(work->services, report, &failure)) {
        if (error_is(failure, ERROR_FORBIDDEN))
            return pause_for(store, id, failure, error);
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    gboolean is_alert = choices_from_json(json_get(report, "choices")).alert != ALERT_NONE;
    return report_note_run(store, id, NULL, error) &&
           (is_alert ? check_alert(work, report, error) : queue_deliveries_once(work, error));
}

char *
report_run(const Work *work, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_object) report =
        report_find(work->services->store, json_get_string(work->input, "report"), &failure);
    if (error_is(failure, ERROR_NOT_FOUND) || (report != NULL && run(work, report, &failure)))
        return g_strdup("{}");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}
