#include "catalog/values/sensitive.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "catalog/hiding/credentials.h"
#include "db/mask.h"
#include "english/words.h"

#define LEAST_TOKEN_LENGTH 24
#define LEAST_PHONE_DIGITS 7

/* Whether the name has one of `words`, or, with its words run together, holds one of `parts`. */
static gboolean
name_has(const char *name, const char *const *words, const char *const *parts)
{
    g_autoptr(GPtrArray) own = words_split(name);
    g_autoptr(GString) joined = g_string_new(NULL);
    FOR_EACH (const char, word, own) {
        g_autofree char *singular = word_singular(word);
        if (text_choice(singular, words) >= 0)
            return TRUE;
        g_string_append(joined, word);
    }
    for (; *parts != NULL; parts++) {
        if (strstr(joined->str, *parts) != NULL)
            return TRUE;
    }
    return FALSE;
}

gboolean
column_is_secret(const Column *column)
{
    static const char *const words[] = { "pass",   "secret", "token", "hash", "hashed",
                                         "digest", "pin",    "ssn",   NULL };
    static const char *const parts[] = { "password", "encrypted", "cardnumber", "socialsecurity", NULL };
    return column_is_named_as_credential(column) || name_has(column->name, words, parts);
}

gboolean
column_is_contact(const Column *column)
{
    static const char *const words[] = { "mail",    "phone", "tel", "mobile", "fax",      "street",
                                         "address", "addr",  "ip",  "iban",   "passport", NULL };
    static const char *const parts[] = { "email", "telephone", "phonenumber", NULL };
    return name_has(column->name, words, parts);
}

gboolean
value_is_secret(const char *value)
{
    /* No word is this long and has digits strewn through it. */
    gsize run = 0;
    guint changes = 0;
    for (const char *c = value; *c != '\0'; c++) {
        run = g_ascii_isalnum(*c) ? run + 1 : 0;
        changes = run <= 1 ? 0 : changes + (g_ascii_isdigit(c[0]) != g_ascii_isdigit(c[-1]));
        if (run >= LEAST_TOKEN_LENGTH && changes >= 4)
            return TRUE;
    }
    return value_is_credential(value, strlen(value));
}

gboolean
value_is_contact(const char *value)
{
    const char *at = strchr(value, '@');
    if (at != NULL && strchr(at, '.') != NULL)
        return TRUE;
    guint digits = 0;
    for (const char *c = value; *c != '\0'; c++)
        digits += g_ascii_isdigit(*c);
    return digits >= LEAST_PHONE_DIGITS && value[strspn(value, "0123456789 +-.()/x")] == '\0';
}
