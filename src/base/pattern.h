/* Regular expressions that are written in the code, and compiled on first use. Thread-safe. */
#pragma once

#include <glib.h>

typedef struct {
    const char *source;
    GRegex *compiled;
} Pattern;

/* Declare it static. It ignores case unless it starts with (?-i); ^ and $ match at each line. */
#define PATTERN(text)                                                                                        \
    {                                                                                                        \
        .source = (text)                                                                                     \
    }

GRegex *pattern_regex(Pattern *pattern);

gboolean pattern_matches(Pattern *pattern, const char *text);

/* A copy of what the first group of the first match holds, or NULL. */
char *pattern_capture(Pattern *pattern, const char *text);

/* The same for every match, as char *. */
GPtrArray *pattern_capture_all(Pattern *pattern, const char *text);
