/* Deletes uploads from the store and from this machine. The runners of other machines follow. */
#pragma once

#include "pipeline/services.h"

gboolean upload_delete(Services *services, User user, const char *name, GError **error);

/* All that `owner` has uploaded. */
gboolean uploads_delete_all(Services *services, const char *owner, GError **error);
