#include "base/regex.h"

GRegex *
regex_compiled(Regex *regex)
{
    if (g_once_init_enter(&regex->compiled)) {
        g_autoptr(GError) error = NULL;
        GRegex *compiled = g_regex_new(regex->source, G_REGEX_CASELESS, 0, &error);
        g_assert_no_error(error);
        g_once_init_leave(&regex->compiled, compiled);
    }
    return regex->compiled;
}

gboolean
regex_matches(Regex *regex, const char *text)
{
    return g_regex_match(regex_compiled(regex), text, 0, NULL);
}

char *
regex_capture(Regex *regex, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex_compiled(regex), text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

GPtrArray *
regex_capture_all(Regex *regex, const char *text)
{
    GPtrArray *captures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex_compiled(regex), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(captures, g_match_info_fetch(match, 1));
    return captures;
}

GStrv
regex_groups(Regex *regex, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex_compiled(regex), text, 0, &match))
        return NULL;
    int count = g_regex_get_capture_count(regex->compiled) + 1;
    GStrv groups = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        groups[i] = i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    return groups;
}

/* Text that is too tangled for the matcher's limits counts as having no match. */
char *
regex_replace(Regex *regex, const char *text, const char *replacement)
{
    g_autoptr(GError) error = NULL;
    char *replaced = g_regex_replace(regex_compiled(regex), text, -1, 0, replacement, 0, &error);
    return replaced != NULL ? replaced : g_strdup(text);
}

GStrv
regex_split(Regex *regex, const char *text)
{
    GStrv parts = g_regex_split(regex_compiled(regex), text, 0);
    return parts != NULL ? parts : g_strsplit(text, "\n", 1);
}

static gboolean
take_group(const GMatchInfo *match, G_GNUC_UNUSED GString *result, gpointer taken)
{
    g_ptr_array_add(taken, g_match_info_fetch(match, 1));
    return FALSE;
}

char *
regex_take(Regex *regex, const char *text, GPtrArray *taken)
{
    char *rest = g_regex_replace_eval(regex_compiled(regex), text, -1, 0, 0, take_group, taken, NULL);
    return rest != NULL ? rest : g_strdup(text);
}
