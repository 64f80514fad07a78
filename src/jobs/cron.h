/* Cron expressions, read in a time zone. docs/workflows.md gives the syntax. */
#pragma once

#include <glib.h>

typedef struct Cron Cron;

/* `time_zone` is "UTC" or a name such as "Europe/Madrid". Fails with ERROR_BAD_REQUEST, naming the fault. */
Cron *cron_parse(const char *expression, const char *time_zone, GError **error);
void cron_free(Cron *cron);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cron, cron_free)

#define CRON_NEVER (-1)

/*
 * The first due time later than `after`, both in seconds since 1970; or CRON_NEVER, as for 30 February.
 *
 * When the clocks change, an expression that names its hours still fires once for each: a time that is
 * skipped is due as the gap ends, and one that comes twice is due the first time. With "*" for the hour, it
 * fires whenever the clock shows a matching time.
 */
gint64 cron_next(const Cron *cron, gint64 after);
