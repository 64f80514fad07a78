#include "web/account/password.h"

#include <sodium.h>

#include "base/error.h"

/* Keyboards differ in how they compose an accent. */
static char *
normalise(const char *password)
{
    return g_utf8_normalize(password, -1, G_NORMALIZE_NFKC);
}

static gboolean
is_too_long(const char *password)
{
    return g_utf8_strlen(password, -1) > PASSWORD_MAX_CHARS;
}

static gboolean
derive(const char *normal, char hash[crypto_pwhash_STRBYTES])
{
    return crypto_pwhash_str_alg(hash, normal, strlen(normal), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                                 crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

char *
password_hash(const char *password, GError **error)
{
    if (!g_utf8_validate(password, -1, NULL))
        return fail_null(error, ERROR_BAD_REQUEST, "the password is not UTF-8");
    if (g_utf8_strlen(password, -1) < PASSWORD_MIN_CHARS || is_too_long(password))
        return fail_null(error, ERROR_BAD_REQUEST, "a password has from %d to %d characters",
                         PASSWORD_MIN_CHARS, PASSWORD_MAX_CHARS);
    g_autofree char *normal = normalise(password);
    char hash[crypto_pwhash_STRBYTES];
    if (!derive(normal, hash))
        return fail_null(error, ERROR_BUSY, "there is too little memory to hash a password");
    return g_strdup(hash);
}

gboolean
password_matches(const char *password, const char *hash)
{
    if (is_too_long(password))
        return FALSE;
    g_autofree char *normal = normalise(password);
    if (hash != NULL)
        return crypto_pwhash_str_verify(hash, normal, strlen(normal)) == 0;
    char unused[crypto_pwhash_STRBYTES];
    derive(normal, unused);
    return FALSE;
}
