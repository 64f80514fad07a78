/* The names of users who sign in with a password. Each function takes valid UTF-8. */
#pragma once

#include <glib.h>

/* The name that `typed` stands for: squeezed, and with its accents composed. The caller frees it. */
char *name_tidy(const char *typed);

/* A new name is one that the settings can list and a form can send, or else ERROR_BAD_REQUEST. */
gboolean name_check(const char *name, GError **error);
