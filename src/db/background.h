/*
 * Keeps exports, jobs and indexing to half of a source's connections, and each user's to half of that, across
 * all processes. The rest is always there for questions.
 */
#pragma once

#include "base/settings.h"
#include "db/semaphore.h"

/* The right to borrow one connection for background work. Zeroed, it holds nothing. */
typedef struct {
    Permit *in_line;
    Permit *of_user;
    Permit *of_source;
} BackgroundTurn;

/*
 * Waits for a turn for the deadline's `background_user`, for at most half of the time that is left. Unless
 * `max_in_line` is 0, it fails at once if that user has so many others running or waiting under this limit.
 * Fails as semaphore_acquire() does. Clear `turn` either way.
 */
gboolean background_await_turn(BackgroundTurn *turn, const char *state_folder, const SourceSettings *source,
                               guint max_in_line, Deadline deadline, GError **error);

void background_turn_clear(BackgroundTurn *turn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BackgroundTurn, background_turn_clear)
