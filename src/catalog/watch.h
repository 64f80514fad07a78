/*
 * Keeps up with one database's own catalog. A thread of the watch reads it, one reading at a time, so a
 * database that hangs holds up few callers and a caller that leaves cancels nothing. Thread-safe.
 */
#pragma once

#include "db/db.h"
#include "shm/shm.h"

/* One reading. A later one that finds the same is dropped, so pointers tell whether anything changed. */
typedef struct {
    Schema *schema;
    char *digest;
    gint64 began; /* on the monotonic clock */
} SchemaSnapshot;

SchemaSnapshot *snapshot_ref(SchemaSnapshot *snapshot);
void snapshot_unref(SchemaSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SchemaSnapshot, snapshot_unref)

typedef struct Watch Watch;

/* Reads nothing yet. The arguments must outlive it. */
Watch *watch_new(const SourceSettings *source, DbPool *pool, Shm *shm);
void watch_free(Watch *watch);

/* A reference to the latest reading. It fails only if there has never been one. */
SchemaSnapshot *watch_snapshot(Watch *watch, Deadline deadline, GError **error);

/* Returns once some process has read the catalog anew, or soon if the limit on readings forbids it. */
void watch_recheck(Watch *watch, Deadline deadline);

/* The counter in shared memory that all processes have for this source and this `purpose`. */
_Atomic gint64 *watch_counter(const SourceSettings *source, Shm *shm, const char *purpose);
