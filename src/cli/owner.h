/*
 * When root runs a command, it acts as the account that owns the state folder, so that the service can use
 * the files it leaves there.
 */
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

/*
 * Adds to the error that root was acting as `owner`, if it was: root would not expect to be denied access. A
 * bad request is left as it is.
 */
void owner_explain(const Owner *owner, GError **error);
