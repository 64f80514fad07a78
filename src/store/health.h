/* Whether the store is sound. Each fails with an error that names the fault. */
#pragma once

#include "store/store.h"

/* Tries a write of the size of a conversation's turn, and keeps nothing of it. */
gboolean store_probe(Store *store, GError **error);

/* Reads all of the store, and sees that no table or column is missing. It may be in use. */
gboolean store_verify(Store *store, GError **error);
