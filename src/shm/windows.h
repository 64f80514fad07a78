/*
 * Counts within windows of time, such as a user's questions in a minute. The space of a window that has ended
 * is reused.
 */
#pragma once

#include "shm/shm.h"

typedef struct {
    guint count;
    guint seconds_left;
} CountWindow;

/*
 * Adds one to the count of `name`, unless that has reached `most`, and returns the window as it was before.
 * The first count starts a window of `seconds`. `now` is in seconds since 1970. If thousands of windows are
 * open at once, one may be ended early.
 */
CountWindow window_count(Shm *shm, const char *name, guint most, guint seconds, gint64 now);
