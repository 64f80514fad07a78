/* Passes changes of a source from one machine to the others, since each has its own cache and indexes. */
#pragma once

#include "store/store.h"

typedef struct {
    gint64 changes;      /* how many changes have been reported */
    gint64 reindexed_at; /* when the last reindexing that succeeded began; or 0 */
} SourceEvents;

gboolean source_events_read(Store *store, const char *source, SourceEvents *events, GError **error);

/* Adds `events.changes` to the stored count, and stores `events.reindexed_at` unless that is 0. */
gboolean source_events_add(Store *store, const char *source, SourceEvents events, GError **error);
