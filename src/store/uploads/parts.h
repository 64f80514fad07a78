/* The bytes of an uploaded file, kept in the store in small parts, so that no process holds the whole. */
#pragma once

#include "base/deadline.h"
#include "store/store.h"

/* Copies the file at `path` into the store, under the new id `file`. */
gboolean parts_write(Store *store, const char *file, const char *path, Deadline deadline, GError **error);

/* Copies it back. Fails with ERROR_CONFLICT unless all its `bytes` are there. */
gboolean parts_read(Store *store, const char *file, gint64 bytes, const char *path, Deadline deadline,
                    GError **error);

/* Deletes the parts of `file` unless an upload has them. With NULL, all such parts that are two days old. */
gboolean parts_discard(Store *store, const char *file, GError **error);
