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
