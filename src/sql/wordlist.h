/* Lists of SQL words, kept as one string each: " all and any ", in lower case with a space at both ends. */
#pragma once

#include <glib.h>

/* Whether the `length` bytes of `word`, in any ASCII case, are in `list`. */
gboolean wordlist_has(const char *list, const char *word, gsize length);
