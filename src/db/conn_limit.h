/*
 * A source's right to open connections, shared among all processes on one state folder. Each slot is a lock
 * on one byte of a file, and so is each place in the queue for them: the kernel frees both when a process
 * dies. The caller keeps threads apart, but for conn_limit_await_wakeup().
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

/* Takes a free slot for one who has waited `since` then, unless it is owed to another process. */
gboolean conn_limit_take(ConnLimit *limit, gint64 since, guint *slot);
void conn_limit_release(ConnLimit *limit, guint slot);
guint conn_limit_held(const ConnLimit *limit);

/*
 * A slot's note outlasts its holder. It is hex digits, or "" for none. Once the file is open and the slot is
 * held, these two need no lock.
 */
typedef struct {
    char text[32];
} SlotNote;

SlotNote conn_limit_read_note(const ConnLimit *limit, guint slot);
void conn_limit_write_note(const ConnLimit *limit, guint slot, SlotNote note);

/* Takes a slot that is free and has a note, from `*slot` on. */
gboolean conn_limit_take_noted(ConnLimit *limit, guint *slot);

/* Shows other processes that this one has waited `since` then, and rings their bell. */
void conn_limit_join_queue(ConnLimit *limit, gint64 since);
void conn_limit_leave_queue(ConnLimit *limit);

/* Whether another process has been waiting from `before` then, and no slot is free for it. */
gboolean conn_limit_are_wanted(const ConnLimit *limit, gint64 before);

/* The bell wakes whoever holds idle connections. Read its count, look around, and then wait on that count. */
guint conn_limit_wakeups(const ConnLimit *limit);
void conn_limit_await_wakeup(const ConnLimit *limit, guint count, gint64 microseconds);
void conn_limit_wake(ConnLimit *limit);
