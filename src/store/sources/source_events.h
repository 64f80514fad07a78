/* What one machine learns of a source and the others must follow, since each has its own cache and indexes.
 */
#pragma once

#include "store/store.h"

typedef struct {
    gint64 changes;      /* how often it was said to have changed */
    gint64 reindexed_at; /* when the last reindexing that succeeded began; or 0 */
} SourceEvents;

gboolean source_events_read(Store *store, const char *source, SourceEvents *events, GError **error);

/* Adds to its changes, and sets its time unless that is 0. */
gboolean source_events_add(Store *store, const char *source, SourceEvents events, GError **error);
