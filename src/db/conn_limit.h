/*
 * Limits the connections to a source, across all processes on one state folder.
 *
 * To have a connection, a process must hold one of a fixed number of "slots". Each slot is a lock on one byte
 * of a file, and so is each place in the queue for them, so the kernel frees both when a process dies.
 *
 * It is not thread-safe, except for conn_limit_await_wakeup(): the caller must hold a lock.
 */
#pragma once

#include <glib.h>

typedef struct ConnLimit ConnLimit;

/* Touches no file yet. */
ConnLimit *conn_limit_new(const char *state_folder, const char *source_name, guint count);
void conn_limit_free(ConnLimit *limit);

/* Opens the file if need be. The functions below need it open. */
gboolean conn_limit_open(ConnLimit *limit, GError **error);

/* Closes the file, unless a slot is held. */
void conn_limit_close_if_unused(ConnLimit *limit);

/*
 * Takes a free slot for a caller who has waited `since` that time. One is left for a process that has waited
 * longer.
 */
gboolean conn_limit_take(ConnLimit *limit, gint64 since, guint *slot);
void conn_limit_release(ConnLimit *limit, guint slot);
guint conn_limit_held(const ConnLimit *limit);

/*
 * A note that is stored with a slot, and outlasts the process that wrote it: the name of its session in the
 * database. It is hex digits, or "" for none. While the slot is held, reading and writing it need no lock.
 */
typedef struct {
    char text[32];
} SlotNote;

SlotNote conn_limit_read_note(const ConnLimit *limit, guint slot);
void conn_limit_write_note(const ConnLimit *limit, guint slot, SlotNote note);

/* Takes a slot that is free and has a note, from `*slot` on. */
gboolean conn_limit_take_noted(ConnLimit *limit, guint *slot);

/*
 * Tells other processes that this one has waited `since` that time, and wakes those that have idle
 * connections.
 */
void conn_limit_join_queue(ConnLimit *limit, gint64 since);
void conn_limit_leave_queue(ConnLimit *limit);

/* Whether no slot is free, and another process began to wait for one `before` that time. */
gboolean conn_limit_is_wanted(const ConnLimit *limit, gint64 before);

/*
 * Wakes the processes that hold idle connections. To miss no wakeup, read the count first, then check for
 * work, and then wait with that count.
 */
guint conn_limit_wakeups(const ConnLimit *limit);
void conn_limit_await_wakeup(const ConnLimit *limit, guint count, gint64 microseconds);
void conn_limit_wake(ConnLimit *limit);
