/* Signed webhooks. A delivery is a job that names its hook, so it goes only where the settings say. */
#pragma once

#include "jobs/work.h"

#define HOOK_WORKFLOW "deliverHook"

/* Fails with ERROR_SETTINGS if a hook's secret cannot be read. */
gboolean hooks_check(const Settings *settings, GError **error);

/* Queues a delivery to each hook that wants `event`. Call it in the transaction that stores what happened. */
gboolean hooks_announce(Services *services, HookEvent event, json_object *data, GError **error);

/* Announces each model whose breaker has opened since this machine last saw it closed. */
gboolean hooks_watch_breakers(Services *services, GError **error);

WorkflowRun hook_deliver;

/* Posts to a URL from the settings, and gives the reply's status; or -1 with an ERROR_HOOK that holds none of
 * the URL. */
int hook_post(const char *url, const GPtrArray *headers, const char *body, Deadline deadline, GError **error);
