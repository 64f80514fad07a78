/* Handles a report from outside that a source's data has changed. */
#pragma once

#include "pipeline/services.h"

/*
 * Drops the source's cached answers and queues its reindexing. Other machines drop theirs in
 * changes_follow(). Returns the job's id, for the caller to free. Reports that come close together share one
 * job.
 */
char *changes_report(Services *services, Source *source, const char *reporter, GError **error);

/* Drops the cached rows of the sources whose changes were reported to another machine. */
gboolean changes_follow(Services *services, GError **error);
