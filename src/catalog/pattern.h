/* Regular expressions that are compiled at first use. They ignore case. Declare them static. */
#pragma once

#include <glib.h>

typedef struct {
    const char *source;
    GRegex *compiled;
} Pattern;

gboolean pattern_matches(Pattern *pattern, const char *text);

/* The first match and its groups, "" for those that took no part; NULL if there is no match. */
GStrv pattern_groups(Pattern *pattern, const char *text);

char *pattern_replace(Pattern *pattern, const char *text, const char *replacement);
GStrv pattern_split(Pattern *pattern, const char *text);

/* `text` without its matches. The first group of each is added to `taken`, which holds char *. */
char *pattern_take(Pattern *pattern, const char *text, GPtrArray *taken);
