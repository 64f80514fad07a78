/*
 * Limits exports, jobs and indexing to half of a source's connections, and each user's to half of that,
 * across all processes. The other connections are always free for questions.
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
 * Waits until the deadline's `background_user` may borrow a connection, for at most half of the time that is
 * left. If `max_in_line` is not 0 and that user already has so many such calls running or waiting, it fails
 * at once. Fails as semaphore_acquire() does. Clear `turn` whether it succeeds or not.
 */
gboolean background_await_turn(BackgroundTurn *turn, const char *state_folder, const SourceSettings *source,
                               guint max_in_line, Deadline deadline, GError **error);

void background_turn_clear(BackgroundTurn *turn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BackgroundTurn, background_turn_clear)
