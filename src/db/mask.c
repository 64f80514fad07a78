#include "db/mask.h"

#include <string.h>

#include "base/regex.h"

#define LEAST_LENGTH 20
#define DECIDING_LENGTH 100
#define MARK_WITHIN 10 /* characters, of which one is not a letter, a digit or a space in every format */

static Regex formats =
    REGEX("(?-i)\\A(?:"
          /* Password hashes: crypt(3) and PHC; Django and Werkzeug; LDAP and Spring; PostgreSQL and MySQL. */
          "\\$(?:[1567yPHSA]|2[abxy]?|apr1|argon2(?:id?|d)|scrypt|bcrypt[\\w-]*|pbkdf2[\\w-]*)\\$\\S{16}"
          "|(?:pbkdf2|scrypt|bcrypt|argon2)(?:[_:][\\w:]+)?\\$\\S{16}"
          "|\\{(?i:s?sha\\d*|s?md5|b?crypt|scrypt|argon2|pbkdf2[\\w-]*)\\}\\S{16}"
          "|SCRAM-SHA-\\d+\\$|\\*[0-9A-F]{40}\\z"
          /* Private keys, JSON web tokens, and a password in a URL. */
          "|-----BEGIN [A-Z ]*PRIVATE KEY"
          "|(?:Bearer )?eyJ[\\w-]{10,}\\.eyJ|Bearer [\\w.~+/=-]{20,}\\z"
          "|[a-z][a-z+]*://[^\\s/:@]*:[^\\s/@]+@"
          /* Tokens that start with their issuer's mark. */
          "|(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|shp(?:at|ss|ca)|npm|hf)_(?=\\w*\\d)\\w{20}"
          "|(?:sk|glpat|xox[abprs])-(?=[\\w-]*[A-Za-z0-9]{16})[\\w-]{20}"
          "|AIza[\\w-]{35}\\z|A[KS]IA[A-Z2-7]{16}\\z|ya29\\.[\\w-]{20}|SG\\.[\\w-]{16,}\\.[\\w-]{16}"
          ")");

/* Spares the regular expression nearly all prose, names, dates and numbers. */
static gboolean
may_be_credential(const char *text)
{
    if (g_str_has_prefix(text, "eyJ") || g_str_has_prefix(text, "Bearer ") ||
        (text[0] == 'A' && g_ascii_isupper(text[1])))
        return TRUE;
    gsize word = 0;
    while (word <= MARK_WITHIN && g_ascii_isalnum(text[word]))
        word++;
    return !g_ascii_isdigit(text[0]) && strchr("$*{-_:.+", text[word]) != NULL;
}

gboolean
value_is_credential(const char *text, gsize length)
{
    if (length < LEAST_LENGTH || !may_be_credential(text))
        return FALSE;
    const char *end = NULL;
    g_utf8_validate_len(text, MIN(length, DECIDING_LENGTH), &end);
    return g_regex_match_full(regex_compiled(&formats), text, end - text, 0, 0, NULL, NULL);
}
