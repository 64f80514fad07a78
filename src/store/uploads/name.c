#include "store/uploads/name.h"

#include <sodium.h>
#include <string.h>

#define STEM_CHARS 40
#define RANDOM_CHARS 8

gboolean
upload_is_name(const char *source)
{
    return source != NULL && strchr(source, UPLOAD_MARK) != NULL;
}

char *
upload_name_new(const char *file_name)
{
    static const char alphabet[] = "23456789abcdefghjkmnpqrstuvwxyz";
    g_autofree char *ascii = g_str_to_ascii(file_name, "C");
    const char *dot = strrchr(ascii, '.');
    GString *name = g_string_new(NULL);
    for (const char *at = ascii; *at != '\0' && at != dot && name->len < STEM_CHARS; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        if (name->len > 0 && !g_ascii_isalnum(at[-1]))
            g_string_append_c(name, '-');
        g_string_append_c(name, g_ascii_tolower(*at));
    }
    if (name->len == 0)
        g_string_append(name, "file");
    g_string_append_c(name, UPLOAD_MARK);
    for (guint i = 0; i < RANDOM_CHARS; i++)
        g_string_append_c(name, alphabet[randombytes_uniform(sizeof alphabet - 1)]);
    return g_string_free(name, FALSE);
}
