#include "base/user.h"

static gboolean
has(GStrv list, const char *name)
{
    return g_strv_contains((const char *const *)list, name);
}

gboolean
user_is_among(User user, const Members *members)
{
    if (user.name == NULL)
        return FALSE;
    for (const char *const *group = user.groups; group != NULL && *group != NULL; group++) {
        if (has(members->groups, *group))
            return TRUE;
    }
    return has(members->users, user.name) || has(members->users, "*");
}
