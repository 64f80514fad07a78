/* Who is asking, and the settings that name people. */
#pragma once

#include <glib.h>

/* It owns neither member. */
typedef struct {
    const char *name;          /* NULL where nobody signs in: on the command line, or with auth = none */
    const char *const *groups; /* ends with NULL; may be NULL */
} User;

/* Those whom a section of the settings is for. Among the users, "*" stands for everyone with a name. */
typedef struct {
    GStrv users;
    GStrv groups;
} Members;

/* Names are compared exactly. */
gboolean user_is_among(User user, const Members *members);
