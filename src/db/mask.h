/* Keeps credentials out of results, in whichever column they turn up. */
#pragma once

#include <glib.h>

/* What stands in a result for such a value. */
#define CREDENTIAL_MASK "[hidden credential]"

/*
 * Whether it is in a format that only credentials have: a password's hash, a private key, or a token that
 * says who issued it. The first 100 characters decide, and most text is dismissed at its first few.
 */
gboolean value_is_credential(const char *text, gsize length);
