#include "store/reports/recipients.h"

#include "base/text.h"
#include "store/accounts/token.h"
#include "store/shape.h"

#define ALL_RECIPIENTS                                                                                       \
    "SELECT id, report, kind, name, token, CASE WHEN stopped_at IS NULL THEN 0 ELSE 1 END, met, version,"    \
    " delivery, state, outcome, outcome_at, is_private FROM report_recipients"

const char *const recipient_kind_names[] = { "user", "address", "channel", NULL };
const char *const delivery_state_names[] = {
    "none", "sending", "sent", "failed", "quiet", "unchecked", NULL
};

static const Member members[] = {
    { "id" },
    { "report" },
    { "kind" },
    { "name" },
    { "token" },
    { "stopped", MEMBER_FLAG },
    { "met" },
    { "version", MEMBER_INT },
    { "delivery" },
    { "state" },
    { "outcome" },
    { "outcome_at", MEMBER_TIME },
    { "is_private", MEMBER_FLAG },
    { NULL },
};

RecipientKind
recipient_kind(json_object *recipient)
{
    return (RecipientKind)text_choice(json_get_string(recipient, "kind"), recipient_kind_names);
}

DeliveryState
recipient_state(json_object *recipient)
{
    return (DeliveryState)text_choice(json_get_string(recipient, "state"), delivery_state_names);
}

static gboolean
put(Store *store, const char *report, json_object *recipient, gsize place, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_autofree char *token = token_new("");
    return store_execute(store,
                         "INSERT INTO report_recipients (id, report, kind, name, token, place, met, version, "
                         "state, is_private)"
                         " VALUES ($1, $2, $3, $4, $5, $6, '', 0, 'none', 0) ON CONFLICT (report, kind, "
                         "name) DO UPDATE SET place = $6",
                         STORE_ARGS(id, report, json_get_string(recipient, "kind"),
                                    json_get_string(recipient, "name"), token, (gint64)place),
                         error);
}

gboolean
recipients_replace(Store *store, const char *report, json_object *wanted, GError **error)
{
    if (!store_execute(store, "UPDATE report_recipients SET place = NULL WHERE report = $1",
                       STORE_ARGS(report), error))
        return FALSE;
    for (gsize i = 0; i < json_length(wanted); i++) {
        if (!put(store, report, json_at(wanted, i), i, error))
            return FALSE;
    }
    return store_execute(
        store, "DELETE FROM report_recipients WHERE report = $1 AND place IS NULL AND stopped_at IS NULL",
        STORE_ARGS(report), error);
}

json_object *
recipients_of(Store *store, const char *report, GError **error)
{
    return shape_rows(store, ALL_RECIPIENTS " WHERE report = $1 AND place IS NOT NULL ORDER BY place",
                      STORE_ARGS(report), members, error);
}

json_object *
recipient_find(Store *store, const char *id, GError **error)
{
    return shape_row(store, ALL_RECIPIENTS " WHERE id = $1 AND place IS NOT NULL", STORE_ARGS(id), members,
                     "recipient", error);
}

json_object *
recipient_find_by_token(Store *store, const char *token, GError **error)
{
    return shape_row(store, ALL_RECIPIENTS " WHERE token = $1", STORE_ARGS(token), members, "report", error);
}

gboolean
recipient_set_stopped(Store *store, const char *id, gboolean stopped, GError **error)
{
    /* A delivery that is under way will be dropped without a word, so it must not be left as "sending". */
    return store_execute(
        store,
        "UPDATE report_recipients SET stopped_at = NULLIF($2, 0), state = 'none', outcome = NULL,"
        " outcome_at = NULL WHERE id = $1",
        STORE_ARGS(id, stopped ? store_now() : 0), error);
}

gboolean
recipient_note(Store *store, const char *id, DeliveryState state, const char *outcome, gboolean is_private,
               GError **error)
{
    return store_execute(store,
                         "UPDATE report_recipients SET state = $2, outcome = $3, outcome_at = $4, is_private "
                         "= $5 WHERE id = $1",
                         STORE_ARGS(id, delivery_state_names[state], outcome, store_now(), is_private),
                         error);
}

gint64
recipient_swap_met(Store *store, json_object *recipient, const char *met, GError **error)
{
    return store_change(store,
                        "UPDATE report_recipients SET met = $3, version = version + 1, is_private = 1"
                        " WHERE id = $1 AND version = $2",
                        STORE_ARGS(json_get_string(recipient, "id"), json_get_int(recipient, "version"), met),
                        error);
}

gboolean
recipient_set_delivery(Store *store, const char *id, const char *job, GError **error)
{
    return store_execute(store, "UPDATE report_recipients SET delivery = $2 WHERE id = $1",
                         STORE_ARGS(id, job), error);
}

gboolean
recipients_reset(Store *store, const char *report, GError **error)
{
    return store_execute(
        store,
        "UPDATE report_recipients SET met = '', version = version + 1, delivery = NULL, state = 'none',"
        " outcome = NULL, outcome_at = NULL, is_private = 0 WHERE report = $1",
        STORE_ARGS(report), error);
}
