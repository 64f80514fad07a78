/* Deletes a user's conversation or facts, and erases the copies that Rowsay has made of their words. */
#pragma once

#include "pipeline/services.h"

/* Each fails with ERROR_NOT_FOUND unless it is this user's. */
gboolean forget_conversation(Services *services, const char *user, const char *id, GError **error);

/* With a NULL `id`, it forgets all of the user's facts. */
gboolean forget_facts(Services *services, const char *user, const char *id, GError **error);
