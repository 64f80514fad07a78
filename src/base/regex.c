#include "base/regex.h"

GRegex *
regex_compiled(Regex *regex)
{
    if (g_once_init_enter(&regex->compiled)) {
        g_autoptr(GError) error = NULL;
        GRegex *compiled = g_regex_new(regex->source, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, &error);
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
