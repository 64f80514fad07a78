/*
 * Slows down whoever guesses passwords, across all machines. Wrong tries are counted against where they come
 * from, so that they do not lock out the owner of the name.
 */
#pragma once

#include "base/text.h"
#include "store/store.h"

typedef struct {
    const char *name;
    const char *address;       /* NULL if the web server passes none */
    gboolean address_is_known; /* the user has signed in from it */
    const char *browser;       /* identifies one in which the user has signed in; else NULL */
    guint attempts;            /* how many may fail within the window, from one place, without a pause */
    double window;
    char id[ID_LENGTH + 1]; /* set by login_throttle_count() */
} LoginAttempt;

/* The whole seconds until this guess may be made: 0 if it may now, and -1 on failure. Writes nothing. */
gint64 login_throttle_wait(Store *store, const LoginAttempt *attempt, GError **error);

/* The same, but a guess that may be made is counted as wrong, so that many at once gain nothing. */
gint64 login_throttle_count(Store *store, LoginAttempt *attempt, GError **error);

/* For one that proved right. The others stay: they may be those of a guesser at the same address. */
gboolean login_throttle_uncount(Store *store, const LoginAttempt *attempt, GError **error);

/* Forgets all guesses at a name. */
gboolean login_throttle_reset(Store *store, const char *name, GError **error);
