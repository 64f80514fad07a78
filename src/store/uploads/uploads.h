/*
 * Uploaded spreadsheets. As JSON, which the caller frees, one is {source, owner, filename, file, bytes,
 * version, row_count, question_count, is_shared, created_at, updated_at}. To all but its owner and those whom
 * it is shared with, an upload is an ERROR_NOT_FOUND.
 */
#pragma once

#include "base/json.h"
#include "base/settings.h"
#include "store/store.h"
#include "store/uploads/name.h"

/* Those that `user` may ask, their own first and then the newest. With a NULL `user`, everyone's. */
json_object *uploads_list(Store *store, const User *user, GError **error);

/* A number that changes when any upload is added, replaced or deleted; -1 if the store cannot be read. */
gint64 uploads_checksum(Store *store);

json_object *upload_find(Store *store, const User *user, const char *name, GError **error);

/* The same with `choices` and `report`, and for its owner `readers` and `groups`. */
json_object *upload_get(Store *store, const User *user, const char *name, GError **error);

/* The same, but ERROR_FORBIDDEN for those whom it is only shared with. */
json_object *upload_get_own(Store *store, User user, const char *name, GError **error);

gboolean upload_is_owned_by(json_object *upload, User user);

/*
 * Fails with ERROR_TOO_LARGE unless `owner` may keep a file of `bytes` as the upload `name`, which is NULL or
 * unknown for a new one.
 */
gboolean uploads_check_room(Store *store, const UploadSettings *limits, const char *owner, const char *name,
                            gint64 bytes, GError **error);

/*
 * Stores `upload`, whose parts are written. `replaced` is the version that it follows, or NULL for a new
 * upload; if that is no longer the latest, it is an ERROR_CONFLICT.
 */
gboolean upload_save(Store *store, const UploadSettings *limits, json_object *upload, const char *replaced,
                     GError **error);

/* Each is an array of names, or NULL to leave those as they are. */
gboolean upload_share(Store *store, User user, const char *name, json_object *readers, json_object *groups,
                      GError **error);
