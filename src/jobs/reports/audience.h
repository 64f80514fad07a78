/*
 * Decides who may get a report, where it goes, and whose rights it is run with. A user gets their own view of
 * the data. A channel, or an address in one of the allowed domains, gets the owner's.
 */
#pragma once

#include "pipeline/services.h"
#include "store/accounts/accounts.h"
#include "store/reports/recipients.h"

#define RECIPIENTS_MAX 50

typedef struct {
    Account *reader;                /* whose rights hold */
    gboolean is_other_user;         /* those are not the owner's */
    char *address;                  /* NULL for a channel */
    const ChannelSettings *channel; /* NULL for mail */
} Addressee;

/*
 * For a `recipient`, {kind, name}, as the users and the settings are now. Fails with ERROR_FORBIDDEN, saying
 * why, if they may not get the owner's reports or there is any doubt who they are.
 */
Addressee *addressee_find(Services *services, const char *owner, json_object *recipient, GError **error);
void addressee_free(Addressee *addressee);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Addressee, addressee_free)

/* Where a user's mail goes, for the caller to free; NULL if that is not known. */
char *audience_address_of(const Settings *settings, const Account *account);

gboolean audience_may_post(const ChannelSettings *channel, User user);

/*
 * Reads what an owner typed into an array of {kind, name}, for the caller to free. `to` and `channels` are
 * arrays of strings; one that is NULL leaves that part of `present`, the recipients so far, as it is. Fails
 * with ERROR_BAD_REQUEST if a new one cannot be sent to.
 */
json_object *audience_read(Services *services, const char *owner, json_object *to, json_object *channels,
                           json_object *present, GError **error);

/* Makes an ERROR_FORBIDDEN about a recipient into the fault of the request that named them. Returns FALSE. */
gboolean audience_refuse(json_object *recipient, const GError *failure, GError **error);

/* "ana", "ana@example.com" or "#sales", for the caller to free. */
char *recipient_label(json_object *recipient);
