/* Keeps credentials out of results, in whichever column they turn up. */
#pragma once

#include <glib.h>

/* What stands in a result for such a value. */
#define CREDENTIAL_MASK "[hidden credential]"

/*
 * Whether it is in a format that only credentials have, such as a password's hash or a private key, or holds
 * one as JSON and connection strings do. A NUL must follow it. Most text costs one search for ":" and "=".
 */
gboolean value_is_credential(const char *text, gsize length);

/* For what is stored under a name such as "password": FALSE for a flag, a placeholder or a sentence. */
gboolean value_may_be_secret(const char *text, gsize length);
