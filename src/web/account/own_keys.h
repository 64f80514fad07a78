/*
 * The API keys of the request's user, as store/accounts/keys.h gives them. With auth = none, each is
 * ERROR_NOT_FOUND.
 */
#pragma once

#include "web/request.h"

json_object *own_keys_list(const Request *request, GError **error);

/* Reads its name from the body. A request that came with a key gets ERROR_FORBIDDEN. */
json_object *own_keys_add(Request *request, GError **error);

/* The one that the route's argument names. */
gboolean own_keys_revoke(const Request *request, GError **error);
