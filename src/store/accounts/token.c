#include "store/accounts/token.h"

#include <sodium.h>

char *
token_new(const char *prefix)
{
    guchar bytes[TOKEN_LENGTH / 2];
    char digits[TOKEN_LENGTH + 1];
    randombytes_buf(bytes, sizeof bytes);
    return g_strconcat(prefix, sodium_bin2hex(digits, sizeof digits, bytes, sizeof bytes), NULL);
}

char *
token_hash(const char *token)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
}
