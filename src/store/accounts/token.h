/* The secrets behind sessions and API keys. The store holds only their hashes. The caller frees each text. */
#pragma once

#include <glib.h>

#define TOKEN_LENGTH 64 /* without its prefix */

/* `prefix`, then 256 random bits in hexadecimal. */
char *token_new(const char *prefix);

/* A fast hash is enough, since a token is too random to guess. `token` may hold any bytes. */
char *token_hash(const char *token);
