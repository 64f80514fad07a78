#include "cli/owner.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

#define ROOT 0

Owner *
owner_find(const char *folder)
{
    struct stat status;
    if (geteuid() != ROOT || stat(folder, &status) != 0 || status.st_uid == ROOT)
        return NULL;

    /* A container's volume may belong to a number that has no account. */
    const struct passwd *account = getpwuid(status.st_uid);
    Owner *owner = g_new(Owner, 1);
    owner->name = account != NULL ? g_strdup(account->pw_name) : g_strdup_printf("%u", status.st_uid);
    owner->home = g_strdup(account != NULL ? account->pw_dir : folder);
    owner->user = status.st_uid;
    owner->group = account != NULL ? account->pw_gid : status.st_gid;
    return owner;
}

void
owner_free(Owner *owner)
{
    g_free(owner->name);
    g_free(owner->home);
    g_free(owner);
}

static gboolean
take_on(const Owner *owner, uid_t saved_user, GError **error)
{
    if (initgroups(owner->name, owner->group) != 0 || setgid(owner->group) != 0 ||
        setresuid(owner->user, owner->user, saved_user) != 0)
        return fail_with(error, ERROR_SETTINGS, "cannot act as %s, who owns the state folder: %s",
                         owner->name, g_strerror(errno));
    /* libpq looks for certificates there, and fails if it may not. */
    g_setenv("HOME", owner->home, TRUE);
    return TRUE;
}

gboolean
owner_become(const Owner *owner, GError **error)
{
    return take_on(owner, owner->user, error);
}

gboolean
owner_visit(const Owner *owner, GError **error)
{
    return take_on(owner, ROOT, error);
}

void
owner_leave(void)
{
    if (setresuid(ROOT, ROOT, ROOT) != 0)
        g_error("cannot be root again: %s", g_strerror(errno));
}

void
owner_explain(const Owner *owner, GError **error)
{
    if (owner != NULL && *error != NULL && error_kind(*error)->status >= 500)
        g_prefix_error(error, "as %s, who owns the state folder: ", owner->name);
}
