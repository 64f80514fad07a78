/* Who is asking, and whether they may. */
#pragma once

#include "web/request.h"

/*
 * Sets the request's user and privilege; call it at most once. If there is an API key, nothing else is looked
 * at. Fails with ERROR_UNAUTHORIZED, with ERROR_FORBIDDEN for a removed user, or as the store does.
 */
gboolean auth_identify(Request *request, GError **error);

/*
 * Identifies the user, unless the route is open to anyone. Fails with ERROR_FORBIDDEN if their privilege is
 * below `least`.
 */
gboolean auth_require(Request *request, Privilege least, GError **error);

/* For a 401: sends a browser to the sign-in page and gives TRUE, or else adds WWW-Authenticate. */
gboolean auth_challenge(Request *request, gboolean wants_page);

/* Fails with ERROR_FORBIDDEN if a browser says that another site's page made the request. */
gboolean auth_require_same_origin(const Request *request, GError **error);
