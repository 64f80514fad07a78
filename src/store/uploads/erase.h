/*
 * Deletes an upload with all that anyone made of it: conversations, pins, links, schedules, jobs, reports,
 * feedback and knowledge. The audit keeps who asked, when and at what cost, but not what or of which file.
 */
#pragma once

#include "store/store.h"

gboolean upload_erase(Store *store, const char *name, GError **error);

/* For a run that is recorded after its source was deleted. Call it in the transaction that stores the run. */
gboolean upload_erase_late_run(Store *store, const char *id, GError **error);
