#include "base/log.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

static _Atomic LogLevel threshold = LOG_LEVEL_WARNING;

void
log_set_level(LogLevel least)
{
    threshold = least;
}

gboolean
log_enabled(LogLevel level)
{
    return level <= threshold;
}

void
log_members(LogLevel level, const char *message, const char *members)
{
    static const char *const names[] = { "error", "warning", "info" };
    if (!log_enabled(level))
        return;

    gint64 now = g_get_real_time();
    time_t seconds = now / G_USEC_PER_SEC;
    struct tm utc;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&seconds, &utc));

    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autoptr(GString) line = g_string_sized_new(256);
    g_string_printf(line, "{\"time\":\"%s.%03dZ\",\"level\":\"%s\"", stamp,
                    (int)(now % G_USEC_PER_SEC / 1000), names[level]);
    json_append_text(line, ",\"message\":", valid);
    g_string_append(g_string_append(line, members), "}\n");

    /* One write, so that the workers' lines do not interleave. */
    fwrite(line->str, 1, line->len, stderr);
}

void
log_fields(LogLevel level, const char *message, json_object *fields)
{
    const char *object = json_text(fields);
    g_autofree char *members = g_strndup(object, strlen(object) - 1);
    *members = members[1] != '\0' ? ',' : '\0';
    log_members(level, message, members);
}

void
log_printf(LogLevel level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    log_members(level, message, "");
}
