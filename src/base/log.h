/* The log: one JSON object a line on standard error, so that users' text cannot forge a line. */
#pragma once

#include "base/json.h"

typedef enum { LOG_LEVEL_ERROR, LOG_LEVEL_WARNING, LOG_LEVEL_INFO } LogLevel;

/* Drops lines less severe than `least`. The default is LOG_LEVEL_WARNING. */
void log_set_level(LogLevel least);

gboolean log_enabled(LogLevel level);

/* Writes `message`, followed by the members of `fields`, which must be an object. */
void log_fields(LogLevel level, const char *message, json_object *fields);

/* The same for members that are JSON text already, each with a comma before it. */
void log_members(LogLevel level, const char *message, const char *members);

void log_printf(LogLevel level, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define log_error(...) log_printf(LOG_LEVEL_ERROR, __VA_ARGS__)
#define log_warning(...) log_printf(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_info(...) log_printf(LOG_LEVEL_INFO, __VA_ARGS__)
