/* Counts tries at passwords, for each name and each address, across all machines. */
#pragma once

#include "store/store.h"

typedef struct {
    const char *name;
    const char *address; /* NULL if it is not known */
    guint per_name;      /* how many may fail within the window */
    guint per_address;
    double window;
} Guess;

/* The whole seconds until this guess may be made: 0 if it may now, and -1 on failure. Writes nothing. */
gint64 guess_wait(Store *store, const Guess *guess, GError **error);

/* The same, but a guess that may be made is counted as wrong, so that many at once gain nothing. */
gint64 guess_count(Store *store, const Guess *guess, GError **error);

/* Forgets a name's guesses from one address, or with NULL from all. */
gboolean guesses_forgive(Store *store, const char *name, const char *address, GError **error);
