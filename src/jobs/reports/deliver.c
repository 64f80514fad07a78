#include "jobs/reports/deliver.h"

#include "jobs/reports/channels.h"
#include "jobs/reports/content.h"
#include "jobs/reports/letter.h"
#include "pipeline/rights/stored_answer.h"
#include "store/reports/reports.h"

typedef struct {
    const Work *work;
    json_object *recipient;
    json_object *report;
    Addressee *addressee;
    json_object *content;
    char *headline;
    guint failures; /* among the content's pins */
} Delivery;

static void
delivery_clear(Delivery *delivery)
{
    json_object_put(delivery->recipient);
    json_object_put(delivery->report);
    g_clear_pointer(&delivery->addressee, addressee_free);
    json_object_put(delivery->content);
    g_free(delivery->headline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Delivery, delivery_clear)

static char *
add_job(Store *store, json_object *recipient, json_object *input, GError **error)
{
    const char *id = json_get_string(recipient, "id");
    gboolean is_crossing = json_get(input, DELIVERY_CROSSING) != NULL;
    g_autofree char *label = recipient_label(recipient);
    g_autofree char *outcome = g_strdup_printf("Being sent to %s.", label);
    json_set_string(input, "recipient", id);
    const NewJob job = { DELIVERY_WORKFLOW, NULL, json_text(input), .coalesce = !is_crossing };
    return recipient_note(store, id, DELIVERY_SENDING, outcome, is_crossing, error)
               ? queue_add(store, &job, NULL, error)
               : NULL;
}

gboolean
delivery_queue(Store *store, json_object *recipient, gboolean is_test, GError **error)
{
    g_autoptr(json_object) input = json_object_new_object();
    json_set_bool(input, "test", is_test);
    g_autofree char *job = add_job(store, recipient, input, error);
    return job != NULL;
}

static json_object *
rows_to_json(const GArray *rows)
{
    json_object *numbers = json_object_new_array();
    for (guint i = 0; i < rows->len; i++)
        json_object_array_add(numbers, json_object_new_uint64(g_array_index(rows, gsize, i)));
    return numbers;
}

gboolean
delivery_queue_crossing(Store *store, json_object *recipient, const char *stored_answer,
                        const AlertVerdict *verdict, GError **error)
{
    g_autoptr(json_object) input = json_object_new_object();
    json_object *crossing = json_add_object(input, DELIVERY_CROSSING);
    json_set_string(crossing, "answer", stored_answer);
    json_set_string(crossing, "headline", verdict->headline);
    json_set(crossing, "rows", rows_to_json(verdict->crossed));
    json_set_int(crossing, "at", store_now());
    g_autofree char *job = add_job(store, recipient, input, error);
    return job != NULL && recipient_set_delivery(store, json_get_string(recipient, "id"), job, error);
}

static json_object *
first_pin(const Delivery *delivery)
{
    return json_at(json_get(delivery->content, "pins"), 0);
}

/* A delivery can wait for days, so the rows are held against the reader's rights once more. */
static gboolean
recall_crossing(Delivery *delivery, json_object *crossing, GError **error)
{
    const char *text = json_get_string(crossing, "answer");
    g_autoptr(json_object) answer = json_parse(text, strlen(text), JSON_OWN_DEPTH, error);
    if (answer == NULL)
        return FALSE;
    const Question asker =
        content_asker(delivery->report, delivery->addressee->reader, delivery->work->deadline);
    g_autoptr(Rights) rights = rights_new(delivery->work->services, asker.user, asker.deadline);
    RightsVerdict verdict = stored_answer_show(rights, answer);
    if (verdict == RIGHTS_UNCHECKED)
        return fail_with(error, ERROR_HOOK, "the reader's rights cannot be checked just now");
    if (verdict != RIGHTS_HOLD)
        return fail_with(error, ERROR_FORBIDDEN, "the reader may no longer see its rows");
    delivery->content = content_of_answer(g_steal_pointer(&answer), NULL);
    delivery->headline = g_strdup(json_get_string(crossing, "headline"));
    json_set(first_pin(delivery), "only_rows", json_object_get(json_get(crossing, "rows")));
    return TRUE;
}

/* The test of an alert says what a first check would find, and changes nothing. */
static void
add_trial_verdict(Delivery *delivery)
{
    ReportChoices choices = choices_from_json(json_get(delivery->report, "choices"));
    json_object *answer = json_get(first_pin(delivery), "answer");
    g_autoptr(AlertVerdict) verdict =
        choices.alert != ALERT_NONE && answer != NULL ? alert_judge(&choices, answer, "", NULL) : NULL;
    if (verdict == NULL)
        return;
    delivery->headline = g_strdup(verdict->headline != NULL ? verdict->headline
                                                            : "The alert's condition is not met just now.");
    if (verdict->headline != NULL)
        json_set(first_pin(delivery), "only_rows", rows_to_json(verdict->crossed));
}

/*
 * A query that fails is waited for while there are attempts left. In the end the message says that it failed.
 */
static gboolean
run_afresh(Delivery *delivery, GError **error)
{
    const Work *work = delivery->work;
    delivery->content =
        content_run(work->services, delivery->report, delivery->addressee, work->deadline, error);
    if (delivery->content == NULL)
        return FALSE;
    gboolean may_pass = FALSE;
    delivery->failures = content_failures(delivery->content, &may_pass);
    if (deadline_cancelled(work->deadline))
        return fail_cancelled(error);
    if (may_pass && !work->last_chance)
        return fail_with(error, ERROR_HOOK, "a database is out of reach, or too busy");
    add_trial_verdict(delivery);
    return TRUE;
}

static gboolean
deliver(Delivery *delivery, GError **error)
{
    const Work *work = delivery->work;
    Services *services = work->services;
    if (!content_check_standing(services, delivery->report, error))
        return FALSE;
    Addressee *addressee = delivery->addressee =
        addressee_find(services, json_get_string(delivery->report, "owner"), delivery->recipient, error);
    json_object *crossing = json_get(work->input, DELIVERY_CROSSING);
    if (addressee == NULL ||
        !content_check_reader(services, delivery->report, account_user(addressee->reader), error) ||
        !(crossing != NULL ? recall_crossing(delivery, crossing, error) : run_afresh(delivery, error)))
        return FALSE;

    const Bulletin bulletin = { .public_url = services->settings->server.public_url,
                                .report = delivery->report,
                                .recipient = delivery->recipient,
                                .content = delivery->content,
                                .headline = delivery->headline,
                                .at = crossing != NULL ? json_get_int(crossing, "at") : store_now(),
                                .is_test = json_get_bool(work->input, "test") };
    return addressee->channel != NULL ? channel_post(addressee->channel, &bulletin, work->deadline, error)
                                      : letter_send(work, addressee, &bulletin, error);
}

/* Whether a query fails can depend on the rows, so the owner is not told that of another user's. */
static char *
describe_success(const Delivery *delivery, const char *label)
{
    const char *sent = json_get_bool(delivery->work->input, "test") ? "A test was sent" : "Sent";
    gsize count = json_length(json_get(delivery->content, "pins"));
    if (delivery->failures == 0 || delivery->addressee->is_other_user)
        return g_strdup_printf("%s to %s.", sent, label);
    if (count > 1)
        return g_strdup_printf("%s to %s, but %u of its %zu tiles could not be run.", sent, label,
                               delivery->failures, count);
    return g_strdup_printf(
        "%s to %s with no figures: %s.", sent, label,
        content_failure_words(json_get_string(json_get(first_pin(delivery), "failure"), "code")));
}

/* It cannot fail the job, or a message that has gone would be sent again. */
static void
note_outcome(const Delivery *delivery, const GError *failure)
{
    const Work *work = delivery->work;
    g_autofree char *label = recipient_label(delivery->recipient);
    g_autofree char *outcome = NULL;
    DeliveryState state = DELIVERY_SENT;
    if (failure == NULL) {
        outcome = describe_success(delivery, label);
    } else {
        /* Other errors may name a host or a file, which only operators should see. */
        gboolean is_plain = error_is(failure, ERROR_FORBIDDEN) || error_is(failure, ERROR_HOOK);
        const char *reason =
            is_plain ? failure->message : "something went wrong in Rowsay, and its log has the cause";
        state = work_may_recover(failure) && !work->last_chance ? DELIVERY_SENDING : DELIVERY_FAILED;
        outcome = state == DELIVERY_SENDING
                      ? g_strdup_printf("Not yet sent to %s: %s. Rowsay will try again.", label, reason)
                      : g_strdup_printf("Not sent to %s: %s.", label, reason);
    }
    if (state == DELIVERY_FAILED)
        log_warning("report %s: %s", json_get_string(delivery->report, "id"), outcome);
    g_autoptr(GError) error = NULL;
    if (!recipient_note(work->services->store, json_get_string(delivery->recipient, "id"), state, outcome,
                        json_get(work->input, DELIVERY_CROSSING) != NULL, &error))
        log_warning("the outcome of job %s is not noted: %s", work->job->id, error->message);
}

/*
 * One who has stopped the report or left its list gets nothing. A refusal is an outcome, and no dead letter.
 */
char *
delivery_run(const Work *work, GError **error)
{
    Store *store = work->services->store;
    g_autoptr(GError) failure = NULL;
    g_auto(Delivery) delivery = { work, recipient_find(store, json_get_string(work->input, "recipient"),
                                                       &failure) };
    if (delivery.recipient != NULL)
        delivery.report = report_find(store, json_get_string(delivery.recipient, "report"), &failure);
    if (error_is(failure, ERROR_NOT_FOUND) || json_get_bool(delivery.recipient, "stopped"))
        return g_strdup("{}");
    if (delivery.report != NULL) {
        deliver(&delivery, &failure);
        if (!error_is(failure, ERROR_CANCELLED))
            note_outcome(&delivery, failure);
    }
    if (failure == NULL || error_is(failure, ERROR_FORBIDDEN))
        return g_strdup("{}");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}
