#include "target.h"

#include <stdio.h>

#include "base/error.h"

const Target *const targets[TARGET_COUNT] = {
    &target_sql,   &target_reply, &target_events, &target_mcp,       &target_form,  &target_planner,
    &target_query, &target_lift,  &target_cron,   &target_settings,  &target_notes, &target_models,
    &target_logs,  &target_csv,   &target_xlsx,   &target_multipart,
};

static const char *current_input;

void
target_try(const Target *target, const char *input, gsize length)
{
    g_autofree char *copy = g_malloc0(length + 1);
    memcpy(copy, input, length);
    current_input = copy;
    if (target->takes_any_bytes || g_utf8_validate_len(copy, length, NULL))
        target->check(copy, length);
    current_input = NULL;
}

void
target_fail(const char *condition, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *input = g_strescape(current_input != NULL ? current_input : "", NULL);
    fprintf(stderr, "Does not hold: %s\n%s\nInput: \"%s\"\n", condition, message, input);
    abort();
}

void
require_utf8(const char *text)
{
    require(text == NULL || g_utf8_validate(text, -1, NULL), "%s", text);
}

void
require_explained(gboolean succeeded, const GError *error)
{
    require(succeeded == (error == NULL), "%s", error != NULL ? error->message : "it failed with no error");
    if (succeeded)
        return;
    require(error_kind(error)->status != 500 || error_is(error, ERROR_SETTINGS), "%s", error->message);
    require_utf8(error->message);
}
