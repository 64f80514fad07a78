/* Records in the store. Nothing here checks them, or heeds anyone's rights: see teach/teach.h. */
#pragma once

#include "knowledge/record.h"
#include "store/store.h"

/* Arrays of Record. Neither has those of a kind that only a newer Rowsay knows. */
GPtrArray *records_load_active(Store *store, const char *source, GError **error);
GPtrArray *records_load_all(Store *store, const char *source, GError **error);

/* The versions of one, the newest first; empty if there is no such record. */
GPtrArray *record_history(Store *store, const char *source, const char *id, GError **error);

/* A suggestion's identity holds what it says, since there may be several for one thing. */
char *record_stored_identity(const Record *record);

/*
 * Writes the version after the one that `record` has, in the caller's transaction, and gives it that version,
 * its time and perhaps an id. It is ERROR_CONFLICT if someone else has done so, or has made one of the same
 * name.
 */
gboolean record_write(Store *store, const char *source, Record *record, GError **error);

/* Its kind, its subject and its fields, as one flat object; and back. */
json_object *record_to_json(const Record *record);
Record *record_from_json(json_object *object, const char *origin, GError **error);
