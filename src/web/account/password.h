/* Passwords, hashed with Argon2id. A hash takes 64 MB of memory while it is worked out. */
#pragma once

#include <glib.h>

#define PASSWORD_MIN_CHARS 10
#define PASSWORD_MAX_CHARS 1000

/* For the caller to free. One that is too short, too long or not UTF-8 is ERROR_BAD_REQUEST. */
char *password_hash(const char *password, GError **error);

/* With a `hash` of NULL it is FALSE, but takes as long, so that timing does not tell which users exist. */
gboolean password_matches(const char *password, const char *hash);
