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

/* The whole seconds until this attempt may be made: 0 if it may now, and -1 on failure. Writes nothing. */
gint64 login_throttle_wait(Store *store, const LoginAttempt *attempt, GError **error);

/*
 * The same, but an attempt that may be made is counted as wrong in advance, so that making many at once gains
 * nothing.
 */
gint64 login_throttle_count(Store *store, LoginAttempt *attempt, GError **error);

/*
 * Takes back the count of an attempt that proved right. Others stay: they may be an attacker's at the same
 * address.
 */
gboolean login_throttle_uncount(Store *store, const LoginAttempt *attempt, GError **error);

/* Forgets all failed attempts for a name. */
gboolean login_throttle_reset(Store *store, const char *name, GError **error);
