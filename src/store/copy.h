/* Copies a whole store, as it is at one moment. It may be in use meanwhile. */
#pragma once

#include "store/store.h"

/* All or nothing, and only into an empty store. Gives the number of rows, or -1. */
gint64 store_copy(Store *from, Store *to, GError **error);

/* Into a new SQLite file, which can serve as a state folder's STORE_FILE. */
gint64 store_backup(Store *store, const char *path, GError **error);
