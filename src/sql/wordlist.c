#include "sql/wordlist.h"

#include <string.h>

#define LONGEST_WORD 64

gboolean
wordlist_has(const char *list, const char *word, gsize length)
{
    if (length == 0 || length > LONGEST_WORD || memchr(word, ' ', length) != NULL)
        return FALSE;

    char spaced[LONGEST_WORD + 3] = " ";
    for (gsize i = 0; i < length; i++)
        spaced[i + 1] = g_ascii_tolower(word[i]);
    spaced[length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}
