/* Shared links, as JSON that the caller frees: the members of a pin, and `owner`. */
#pragma once

#include "store/boards/pins.h"
#include "store/owner.h"

#define LINKS_MAX 1000 /* for each user */

/* If the user has shared the same already, gives that link. */
json_object *link_add(Store *store, const char *user, const SavedQuery *query, GError **error);

/*
 * Any user may get any link, since knowing its id is the permission. The caller decides what a reader may see
 * of it.
 */
json_object *link_get(Store *store, const char *id, GError **error);

/* The user's own, newest first. */
json_object *links_list(Store *store, const char *user, GError **error);

/* Returns the link that it deleted. To all but its owner and administrators it is an ERROR_NOT_FOUND. */
json_object *link_delete(Store *store, Viewer viewer, const char *id, GError **error);
