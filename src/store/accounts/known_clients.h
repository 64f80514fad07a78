/*
 * The browsers and addresses from which a user has signed in. A `client` is an address, or the hash of the
 * token in a browser's cookie. Being known lets nobody in: it only changes how wrong passwords are counted.
 */
#pragma once

#include "store/store.h"

#define KNOWN_CLIENT_SECONDS (365 * 86400)
#define KNOWN_CLIENTS_PER_USER 100

/* Adds or renews one, and forgets the user's oldest ones beyond the limit. */
gboolean known_clients_add(Store *store, const char *user, const char *client, GError **error);

/* NULL only if the store fails. The caller frees them. */
GStrv known_clients_list(Store *store, const char *user, GError **error);

gboolean known_clients_forget(Store *store, const char *user, GError **error);
