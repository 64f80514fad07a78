/*
 * Finds the limits that apply to a user, and enforces the one on questions a minute. See docs/operating.md.
 */
#pragma once

#include "base/settings.h"
#include "shm/shm.h"

/* Each is 0 if it is off. */
typedef struct {
    guint questions_per_minute;
    guint tokens_per_day;
    guint jobs;
} Limits;

/*
 * With auth = none, everyone counts as one user. Otherwise a user with no name is the operator, who has no
 * limits.
 */
Limits limits_of(const Settings *settings, User user);

/*
 * Counts a question, or fails with an ERROR_RATE_LIMITED that says when to try again. A user's minute starts
 * at their first question, and is counted in this machine's shared memory. `now` is in seconds since 1970.
 */
gboolean limits_count_question(Shm *shm, const char *user, guint most, gint64 now, GError **error);

/* How many were counted in the minute that is running. */
guint limits_questions_asked(Shm *shm, const char *user, gint64 now);
