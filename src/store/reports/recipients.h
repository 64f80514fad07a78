/*
 * Whom each report goes to, and how it last went. As JSON, which the caller frees, one is {id, report, kind,
 * name, token, stopped, met, version, delivery, state, outcome, outcome_at, is_private}.
 */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* An address is that of someone who is not a user. */
typedef enum { RECIPIENT_USER, RECIPIENT_ADDRESS, RECIPIENT_CHANNEL } RecipientKind;

typedef enum {
    DELIVERY_NONE,
    DELIVERY_SENDING,
    DELIVERY_SENT,
    DELIVERY_FAILED,
    DELIVERY_QUIET,     /* an alert's check found nothing to send */
    DELIVERY_UNCHECKED, /* an alert's check failed */
} DeliveryState;

/* Each is indexed by its enum, and ends with NULL. */
extern const char *const recipient_kind_names[], *const delivery_state_names[];

RecipientKind recipient_kind(json_object *recipient);
DeliveryState recipient_state(json_object *recipient);

/*
 * Makes `wanted`, an array of {kind, name}, the report's list. Those who stay keep their state. Call it in a
 * transaction.
 */
gboolean recipients_replace(Store *store, const char *report, json_object *wanted, GError **error);

/* An array, in the list's order. It has those who have stopped the report, too. */
json_object *recipients_of(Store *store, const char *report, GError **error);

/* Fails with ERROR_NOT_FOUND for one who is no longer on the list. */
json_object *recipient_find(Store *store, const char *id, GError **error);

json_object *recipient_find_by_token(Store *store, const char *token, GError **error);

gboolean recipient_set_stopped(Store *store, const char *id, gboolean stopped, GError **error);

/* `outcome` is a sentence. `is_private` says that it depends on the rows that the recipient sees. */
gboolean recipient_note(Store *store, const char *id, DeliveryState state, const char *outcome,
                        gboolean is_private, GError **error);

/*
 * Stores what a check of an alert found, and makes the outcome private. Returns 1; or 0, with nothing
 * changed, if another check has stored its own since `recipient` was read; or -1. So only one of two checks
 * can act on a crossing.
 */
gint64 recipient_swap_met(Store *store, json_object *recipient, const char *met, GError **error);

gboolean recipient_set_delivery(Store *store, const char *id, const char *job, GError **error);

/* Forgets what the checks have found, for an alert whose condition has changed. */
gboolean recipients_reset(Store *store, const char *report, GError **error);
