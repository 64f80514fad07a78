/* The inbound event: "this source has changed". */
#pragma once

#include "pipeline/services.h"

/*
 * Drops the source's cached rows, here at once and on other machines when they follow, and queues its
 * reindexing. Gives that job's id, for the caller to free. A burst of events shares one job.
 */
char *changes_report(Services *services, Source *source, const char *reporter, GError **error);

/* Drops the cached rows of the sources whose changes were reported to another machine. */
gboolean changes_follow(Services *services, GError **error);
