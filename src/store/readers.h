/* The users and groups that a thing is shared with. Those of a "board" are in board_readers, and so on. */
#pragma once

#include "base/json.h"
#include "base/user.h"
#include "store/store.h"

#define READERS_MAX 100 /* users, and as many groups */

/*
 * A subquery for the keys of what is shared with the user $1, whose readers_groups() are $2. A group's name
 * has no comma, and replace() is the one way to search a text that both engines have.
 */
#define SHARED_WITH_USER(noun)                                                                               \
    "(SELECT " noun " FROM " noun "_readers WHERE (is_group = 0 AND $1 <> '' AND name IN ($1, '*'))"         \
    " OR (is_group = 1 AND replace($2, ',' || name || ',', '') <> $2))"

/* The user's groups, each between commas, for the caller to free. */
char *readers_groups(User user);

/* Sets the arrays `readers` and `groups` of `thing`. */
gboolean readers_describe(Store *store, const char *noun, const char *key, json_object *thing,
                          GError **error);

/* Each is an array of names, or NULL to leave those as they are. Call it in a transaction. */
gboolean readers_replace(Store *store, const char *noun, const char *key, json_object *users,
                         json_object *groups, GError **error);
