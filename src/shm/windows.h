/* Counts that last a while, such as a user's questions in a minute. One that has ended makes room for
 * another. */
#pragma once

#include "shm/shm.h"

typedef struct {
    guint count;
    guint seconds_left;
} CountWindow;

/*
 * Adds one to the count of `name`, unless that has reached `most`, and gives the window as it was before. The
 * first starts a window of `seconds`. `now` is in seconds since 1970. With thousands running at once, one may
 * be ended early.
 */
CountWindow window_count(Shm *shm, const char *name, guint most, guint seconds, gint64 now);
