#include "store/token.h"

#include <sodium.h>

#define TOKEN_BYTES 32

char *
token_new(const char *prefix)
{
    guchar bytes[TOKEN_BYTES];
    char digits[2 * TOKEN_BYTES + 1];
    randombytes_buf(bytes, sizeof bytes);
    return g_strconcat(prefix, sodium_bin2hex(digits, sizeof digits, bytes, sizeof bytes), NULL);
}

char *
token_hash(const char *token)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
}
