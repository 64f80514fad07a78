/* Users whom the web server has verified. */
#pragma once

#include "web/request.h"

/*
 * The user of REMOTE_USER and REMOTE_GROUPS, for the caller to free. The groups are stored for their keys and
 * jobs. With no user it is ERROR_UNAUTHORIZED, and with a removed one ERROR_FORBIDDEN.
 */
Account *proxy_account(const Request *request, GError **error);

/*
 * Drops this machine's cached copy of the user, so that a change takes effect now. Other machines follow
 * within 5 seconds.
 */
void proxy_forget(Shm *shm, const char *name);
