#include "web/account/name.h"

#include "base/error.h"
#include "base/text.h"

#define NAME_MAX_CHARS 200

static gboolean
is_too_long(const char *name)
{
    return g_utf8_strlen(name, -1) > NAME_MAX_CHARS;
}

char *
name_tidy(const char *typed)
{
    g_autofree char *name = text_squeeze(typed);
    /* A name that is too long is not normalised, since that takes quadratic time over a run of accents. */
    return is_too_long(name) ? g_steal_pointer(&name) : g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
}

gboolean
name_check(const char *name, GError **error)
{
    if (*name == '\0' || is_too_long(name) || g_regex_match_simple("[,*\\p{C}]", name, 0, 0))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "a user's name has from 1 to %d characters, with no comma, star or unseen character",
                         NAME_MAX_CHARS);
    g_autofree char *tidy = name_tidy(name);
    return g_str_equal(name, tidy) ||
           fail_with(error, ERROR_BAD_REQUEST,
                     "the name has a stray space, or an accent that is not composed: write it as \"%s\"",
                     tidy);
}
