/*
 * Checks a password that came in a request, with limits on wrong attempts and on how many are hashed at once.
 */
#pragma once

#include "web/request.h"

/*
 * Gives the user's password hash, for the caller to free. With a `replacement`, that becomes the password,
 * and it is its hash. A wrong name or password is ERROR_UNAUTHORIZED. After too many it is
 * ERROR_RATE_LIMITED, and the reply gets a Retry-After.
 */
char *verify_password(Request *request, const char *name, const char *password, const char *replacement,
                      GError **error);
