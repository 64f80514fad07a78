/*
 * Keeps a database's schema up to date, by reading its system catalog from time to time. Thread-safe.
 *
 * The reading is done on a thread of the Watch, one at a time. So a database that hangs holds up few callers,
 * and a caller that hangs up does not cancel it.
 */
#pragma once

#include "db/db.h"
#include "shm/shm.h"

/*
 * The schema as read at one time. If a later reading finds the same, this one is kept, so comparing pointers
 * tells whether anything changed.
 */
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

/*
 * Returns once some process has read the schema anew, or after a short wait if too many have asked for that.
 */
void watch_recheck(Watch *watch, Deadline deadline);

/*
 * The counter in shared memory that all processes have for this source and this `purpose`. For an upload it
 * is `own`: a version of one never changes, and there are too few such counters for all that users may
 * upload.
 */
_Atomic gint64 *watch_counter(const SourceSettings *source, Shm *shm, const char *purpose,
                              _Atomic gint64 *own);
