#include "base/pattern.h"

GRegex *
pattern_regex(Pattern *pattern)
{
    if (g_once_init_enter(&pattern->compiled)) {
        g_autoptr(GError) error = NULL;
        GRegex *regex = g_regex_new(pattern->source, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, &error);
        g_assert_no_error(error);
        g_once_init_leave(&pattern->compiled, regex);
    }
    return pattern->compiled;
}

gboolean
pattern_matches(Pattern *pattern, const char *text)
{
    return g_regex_match(pattern_regex(pattern), text, 0, NULL);
}

char *
pattern_capture(Pattern *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern_regex(pattern), text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

GPtrArray *
pattern_capture_all(Pattern *pattern, const char *text)
{
    GPtrArray *captures = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern_regex(pattern), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(captures, g_match_info_fetch(match, 1));
    return captures;
}
