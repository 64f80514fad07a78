/* API keys. As JSON, which the caller frees, one is {id, user, name, created_at, used_at}. */
#pragma once

#include "store/accounts/accounts.h"

#define KEY_PREFIX "rowsay_" /* by which the files in nginx/ know a key */
#define KEYS_PER_USER 100
#define KEY_NAME_MAX_CHARS 100

/*
 * The result also has `key`, the secret, which cannot be had again. A name in use, or a key too many, is
 * ERROR_CONFLICT; an unknown or removed user is ERROR_NOT_FOUND.
 */
json_object *key_add(Store *store, const char *user, const char *name, GError **error);

/* An array, newest first. For these two, a `user` of NULL stands for anyone. */
json_object *keys_list(Store *store, const char *user, GError **error);
gboolean key_revoke(Store *store, const char *user, const char *id, GError **error);

/*
 * The account that the secret belongs to, or ERROR_UNAUTHORIZED. Records when it was used, at most once a
 * minute.
 */
Account *key_use(Store *store, const char *secret, GError **error);
