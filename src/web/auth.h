/* Who is asking, and whether they may. */
#pragma once

#include "web/request.h"

/* Sets the request's user and role. */
void auth_identify(Request *request);

/* Fails with ERROR_UNAUTHORIZED or ERROR_FORBIDDEN if the user's role is below `least`. */
gboolean auth_require(const Request *request, UserRole least, GError **error);

/* Fails with ERROR_FORBIDDEN if a browser says that another site's page made the request. */
gboolean auth_require_same_origin(const Request *request, GError **error);
