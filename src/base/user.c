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

static gboolean
same_but_for_case(const char *a, const char *b)
{
    if (g_str_is_ascii(a) && g_str_is_ascii(b))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    g_autofree char *normal_a = g_utf8_normalize(folded_a, -1, G_NORMALIZE_NFC);
    g_autofree char *normal_b = g_utf8_normalize(folded_b, -1, G_NORMALIZE_NFC);
    return g_strcmp0(normal_a, normal_b) == 0;
}

/*
 * Finds the section that lists `name`. `offset` is where the list is in each section's struct. An exact match
 * in any section wins over one that differs in letter case.
 */
static SectionChoice
find_name(const char *name, const GPtrArray *sections, gsize offset)
{
    for (guint i = 0; i < sections->len; i++) {
        if (has(G_STRUCT_MEMBER(GStrv, sections->pdata[i], offset), name))
            return (SectionChoice){ (int)i, NULL };
    }
    for (guint i = 0; i < sections->len; i++) {
        for (GStrv listed = G_STRUCT_MEMBER(GStrv, sections->pdata[i], offset); *listed != NULL; listed++) {
            if (same_but_for_case(*listed, name))
                return (SectionChoice){ (int)i, name };
        }
    }
    return (SectionChoice){ -1, NULL };
}

static gboolean
comes_before(SectionChoice a, SectionChoice b)
{
    return a.index >= 0 && (b.index < 0 || a.index < b.index || (a.index == b.index && a.misspelt == NULL));
}

SectionChoice
user_choose_section(User user, const GPtrArray *sections, gsize offset)
{
    if (user.name == NULL)
        return (SectionChoice){ -1, NULL };
    SectionChoice first = find_name(user.name, sections, offset + offsetof(Members, users));
    for (const char *const *group = user.groups; group != NULL && *group != NULL; group++) {
        SectionChoice choice = find_name(*group, sections, offset + offsetof(Members, groups));
        if (comes_before(choice, first))
            first = choice;
    }
    return first.index >= 0 ? first : find_name("*", sections, offset + offsetof(Members, users));
}
