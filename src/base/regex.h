/* Regular expressions that are written in the code, and compiled on first use. Thread-safe. */
#pragma once

#include <glib.h>

typedef struct {
    const char *source;
    GRegex *compiled;
} Regex;

/* Declare it static. It ignores case unless it starts with (?-i). */
#define REGEX(text)                                                                                          \
    {                                                                                                        \
        .source = (text)                                                                                     \
    }

GRegex *regex_compiled(Regex *regex);

gboolean regex_matches(Regex *regex, const char *text);

/* A copy of what the first group of the first match holds, or NULL. */
char *regex_capture(Regex *regex, const char *text);

/* The same for every match, as char *. */
GPtrArray *regex_capture_all(Regex *regex, const char *text);

/* The first match and its groups, "" for those that took no part; NULL if there is no match. */
GStrv regex_groups(Regex *regex, const char *text);

char *regex_replace(Regex *regex, const char *text, const char *replacement);
GStrv regex_split(Regex *regex, const char *text);

/* `text` without its matches. The first group of each is added to `taken`, which holds char *. */
char *regex_take(Regex *regex, const char *text, GPtrArray *taken);
