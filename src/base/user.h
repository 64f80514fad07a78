/* Who is asking, and which section of the settings applies to them. */
#pragma once

#include <glib.h>

/* Both members are borrowed. */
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

typedef struct {
    int index;            /* of the section; -1 if there is none for the user */
    const char *misspelt; /* the user's name or group, if that section has it only in other letter case */
} SectionChoice;

/*
 * Chooses among `sections`, each of which has its Members at `offset`. It is the first that names the user
 * or one of their groups; only if none does, the first for "*".
 */
SectionChoice user_choose_section(User user, const GPtrArray *sections, gsize offset);
