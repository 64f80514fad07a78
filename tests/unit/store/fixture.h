#pragma once

#include "store/store.h"

/* A new, empty store: on SQLite, or in a new schema of the PostgreSQL database $ROWSAY_TEST_STORE names. */
Store *fixture_store(void);

/* The store that fixture_store() made last, as another process would open it. */
Store *fixture_store_again(void);

/* The first cell that `sql` gives. It must succeed. */
gint64 fixture_store_number(Store *store, const char *sql);
