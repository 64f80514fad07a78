#include "catalog/pattern.h"

static GRegex *
compiled(Pattern *pattern)
{
    if (g_once_init_enter(&pattern->compiled))
        g_once_init_leave(&pattern->compiled, g_regex_new(pattern->source, G_REGEX_CASELESS, 0, NULL));
    return pattern->compiled;
}

gboolean
pattern_matches(Pattern *pattern, const char *text)
{
    return g_regex_match(compiled(pattern), text, 0, NULL);
}

GStrv
pattern_groups(Pattern *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(compiled(pattern), text, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(pattern->compiled) + 1;
    GStrv groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        groups[i] = i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    return groups;
}

/* Text that is too tangled for the matcher's limits counts as having no match. */
char *
pattern_replace(Pattern *pattern, const char *text, const char *replacement)
{
    g_autoptr(GError) error = NULL;
    char *replaced = g_regex_replace(compiled(pattern), text, -1, 0, replacement, 0, &error);
    return replaced != NULL ? replaced : g_strdup(text);
}

GStrv
pattern_split(Pattern *pattern, const char *text)
{
    GStrv parts = g_regex_split(compiled(pattern), text, 0);
    return parts != NULL ? parts : g_strsplit(text, "\n", 1);
}

static gboolean
take_group(const GMatchInfo *match, G_GNUC_UNUSED GString *result, gpointer taken)
{
    g_ptr_array_add(taken, g_match_info_fetch(match, 1));
    return FALSE;
}

char *
pattern_take(Pattern *pattern, const char *text, GPtrArray *taken)
{
    char *rest = g_regex_replace_eval(compiled(pattern), text, -1, 0, 0, take_group, taken, NULL);
    return rest != NULL ? rest : g_strdup(text);
}
