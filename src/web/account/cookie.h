/* Reads and sets cookies, including the session's. */
#pragma once

#include "web/request.h"

/* A cookie's value, for the caller to free; or NULL. */
char *cookie_get(const Request *request, const char *name);

/* Adds a cookie to the reply, for the path that Rowsay is served under. `value` must be fit for a header. */
void cookie_set(Request *request, const char *name, const char *value, double seconds);

/* The session's token, for the caller to free; or NULL. */
char *cookie_token(const Request *request);

/* Starts a session, if `password_hash` is still the user's, and adds its cookie to the reply. */
gboolean cookie_sign_in(Request *request, const char *user, const char *password_hash, GError **error);

/* Ends the request's session, if it has one. The browser drops the cookie even if that fails. */
gboolean cookie_sign_out(Request *request, GError **error);
