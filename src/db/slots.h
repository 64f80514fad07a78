/*
 * A source's right to open connections, shared among all processes on one state folder. Each slot is a lock
 * on one byte of a file, and so is each place in the queue for them: the kernel frees both when a process
 * dies. The caller keeps threads apart, but for slots_await_bell().
 */
#pragma once

#include <glib.h>

typedef struct Slots Slots;

/* Touches no file yet. */
Slots *slots_new(const char *state_folder, const char *source_name, guint count);
void slots_free(Slots *slots);

/* Opens the file if need be. The functions below need it open. */
gboolean slots_open(Slots *slots, GError **error);

/* Closes the file, unless a slot is held. */
void slots_close_if_unused(Slots *slots);

/* Takes a free slot for one who has waited `since` then, unless it is owed to another process. */
gboolean slots_take(Slots *slots, gint64 since, guint *slot);
void slots_release(Slots *slots, guint slot);
guint slots_held(const Slots *slots);

/*
 * A slot's note outlasts its holder. It is hex digits, or "" for none. Once the file is open and the slot is
 * held, these two need no lock.
 */
typedef struct {
    char text[32];
} SlotNote;

SlotNote slots_read_note(const Slots *slots, guint slot);
void slots_write_note(const Slots *slots, guint slot, SlotNote note);

/* Takes a slot that is free and has a note, from `*slot` on. */
gboolean slots_take_noted(Slots *slots, guint *slot);

/* Shows other processes that this one has waited `since` then, and rings their bell. */
void slots_join_queue(Slots *slots, gint64 since);
void slots_leave_queue(Slots *slots);

/* Whether another process has been waiting from `before` then, and no slot is free for it. */
gboolean slots_are_wanted(const Slots *slots, gint64 before);

/* The bell wakes whoever holds idle connections. Read its count, look around, and then wait on that count. */
guint slots_bell_count(const Slots *slots);
void slots_await_bell(const Slots *slots, guint count, gint64 microseconds);
void slots_ring_bell(Slots *slots);
