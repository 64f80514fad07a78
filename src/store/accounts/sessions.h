/*
 * Sessions from signing in with a password. Each lasts `seconds` from its start, so lowering that also
 * shortens old ones.
 */
#pragma once

#include "store/accounts/accounts.h"

/* Gives the token, for the caller to free. ERROR_UNAUTHORIZED if `password_hash` is no longer the user's. */
char *session_start(Store *store, const char *user, const char *password_hash, double seconds,
                    GError **error);

/* Whose it is, or ERROR_UNAUTHORIZED. */
Account *session_find(Store *store, const char *token, double seconds, GError **error);

gboolean session_end(Store *store, const char *token, GError **error);
