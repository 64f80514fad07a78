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
log_fields(LogLevel level, const char *message, json_object *fields)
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
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "{\"time\":\"%s.%03dZ\",\"level\":\"%s\"", stamp,
                    (int)(now % G_USEC_PER_SEC / 1000), names[level]);
    json_append_text(line, ",\"message\":", valid);
    if (fields != NULL && json_object_object_length(fields) > 0)
        g_string_append_printf(line, ",%s\n", json_text(fields) + 1);
    else
        g_string_append(line, "}\n");

    /* One write, so that the workers' lines do not interleave. */
    fwrite(line->str, 1, line->len, stderr);
}

void
log_printf(LogLevel level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    log_fields(level, message, NULL);
}
