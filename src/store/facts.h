/* What each user has asked Rowsay to remember. chat/memory.h decides what goes in. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* {facts: [{id, text, origin: "told" or "extracted", created_at}]}, newest first, for the caller to free. */
json_object *facts_list(Store *store, const char *user, GError **error);

/* Fails with ERROR_NOT_FOUND unless it is this user's. */
gboolean fact_delete(Store *store, const char *user, const char *id, GError **error);
