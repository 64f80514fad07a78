/* Reads "[section]" and "key = value" lines. GKeyFile would do, but it forgets line numbers. */
#pragma once

#include <glib.h>

typedef struct {
    char *key;
    char *value; /* the rest of the line, trimmed, with no escapes */
    guint line;
} IniEntry;

typedef struct {
    char *kind; /* the heading's first word, in lower case */
    char *name; /* the rest of it, perhaps empty */
    guint line;
    GPtrArray *entries; /* IniEntry */
} IniSection;

/* Returns IniSections. An error cites `path` and the line, but never its text, which may hold a password. */
GPtrArray *ini_parse(const char *text, const char *path, GError **error);
