#include "base/zone.h"

#include "base/error.h"
#include "base/regex.h"

GTimeZone *
zone_find(const char *name, GError **error)
{
    /* GLib would also take an offset, a POSIX rule or the path of any file. */
    static Regex plain = REGEX("(?-i)\\A(UTC|[A-Z][A-Za-z]+(/[A-Za-z0-9_+-]{1,40}){1,2})\\z");
    gboolean is_name = g_str_is_ascii(name) && regex_matches(&plain, name);
    GTimeZone *zone = is_name ? g_time_zone_new_identifier(name) : NULL;
    if (zone == NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "the time zone is unknown; give UTC or a name such as Europe/Madrid");
    return zone;
}
