/*
 * Boards, and whom each is shared with. As JSON, which the caller frees, one is {id, owner, title,
 * is_default, filters, created_at, pin_count, is_shared}. To all but its owner and its readers it is an
 * ERROR_NOT_FOUND.
 */
#pragma once

#include "base/json.h"
#include "base/user.h"
#include "store/owner.h"
#include "store/store.h"

#define BOARDS_MAX 100 /* for each user, beside their default one */
#define BOARD_DEFAULT_TITLE "My board"

/* What is NULL stays as it is. */
typedef struct {
    const char *title;
    json_object *readers; /* an array of names, where "*" is everyone */
    json_object *groups;  /* likewise, but with no "*" */
    json_object *filters;
} BoardChange;

/* `board` needs a title. More than BOARDS_MAX is an ERROR_CONFLICT. */
json_object *board_add(Store *store, const char *owner, const BoardChange *board, GError **error);

/* To its owner it also has `readers` and `groups`. */
json_object *board_get(Store *store, User user, const char *id, GError **error);

/* The same for the owner alone: a reader gets ERROR_FORBIDDEN. */
json_object *board_get_own(Store *store, User user, const char *id, GError **error);

/* The id of the user's default board, which is made if need be. The caller frees it. */
char *board_default_id(Store *store, const char *owner, GError **error);

/*
 * An array of those that the user owns or may read: their default one, their others, then the rest, by title.
 * They have no `filters`, which may quote what is hidden from a reader.
 */
json_object *boards_list(Store *store, User user, GError **error);

/* Fails as board_get_own() does. */
json_object *board_change(Store *store, User user, const char *id, const BoardChange *change, GError **error);

/* Also deletes its pins and their schedules. An administrator may delete anyone's. */
gboolean board_delete(Store *store, User user, gboolean is_admin, const char *id, GError **error);

/* Whether the user is the `owner` of a board or a pin. */
gboolean board_is_owned_by(json_object *board, User user);
