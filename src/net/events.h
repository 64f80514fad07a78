/*
 * Splits a streamed body into events, however its bytes arrive. A body that starts with { or [ is a run of
 * JSON values, one a line or laid out freely. Any other is server-sent events, of which only data counts.
 */
#pragma once

#include <glib.h>

/* `event` is followed by a NUL, and lives only through the call. */
typedef void (*EventHandler)(const char *event, gsize length, gpointer data);

typedef struct EventSplitter EventSplitter;

EventSplitter *event_splitter_new(EventHandler handle, gpointer data);
void event_splitter_free(EventSplitter *splitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EventSplitter, event_splitter_free)

/* It holds one event at a time; the caller bounds the body. */
void event_splitter_feed(EventSplitter *splitter, const char *bytes, gsize length);

/* Call it at the body's proper end. It hands over a last event that has no terminator. */
void event_splitter_finish(EventSplitter *splitter);
