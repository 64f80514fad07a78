/*
 * The questions on each user's board, with the SQL that answered them. Another's pin is an ERROR_NOT_FOUND.
 * As JSON, which the caller frees, one is {id, source, question, sql, created_at, footprint, meaning,
 * standing}.
 */
#pragma once

#include "base/json.h"
#include "store/store.h"

#define PINS_MAX 100

/* What a pin or a shared link keeps of an answer. */
typedef struct {
    const char *source;
    const char *question;
    const char *sql;
    const char *footprint; /* never to be shown; may be NULL */
    const char *meaning;   /* likewise; see pipeline/saved.h */
    const char *standing;  /* see pipeline/standing.h; may be NULL */
} SavedQuery;

/*
 * Pinning the same query and meaning again returns the existing pin, with the new footprint and standing.
 * More than PINS_MAX for one user is an ERROR_CONFLICT.
 */
json_object *pin_add(Store *store, const char *user, const SavedQuery *pin, GError **error);

json_object *pin_get(Store *store, const char *user, const char *id, GError **error);

/* An array, newest first. */
json_object *pins_list(Store *store, const char *user, GError **error);

/* Also deletes its schedules. */
gboolean pin_delete(Store *store, const char *user, const char *id, GError **error);
