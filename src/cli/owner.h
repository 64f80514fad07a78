/* Root works on a state folder as the account that owns it, so that all it leaves there is the service's. */
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct {
    char *name;
    char *home;
    uid_t user;
    gid_t group;
} Owner;

/* NULL unless this is root, and the folder exists and is someone else's. */
Owner *owner_find(const char *folder);
void owner_free(Owner *owner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Owner, owner_free)

/* Takes on the account's ids, groups and home for good. Call it before any thread starts. */
gboolean owner_become(const Owner *owner, GError **error);

/* The same, until owner_leave() gives back root's user id. */
gboolean owner_visit(const Owner *owner, GError **error);
void owner_leave(void);

/* Unless the request was at fault, names `owner`, if any, in the error: root expects no refusal. */
void owner_explain(const Owner *owner, GError **error);
