/* Posts a report's message to a Slack or Teams webhook that the settings name. */
#pragma once

#include "base/deadline.h"
#include "base/settings.h"
#include "jobs/reports/bulletin.h"

/* Its webhook's URL, which is a secret, for the caller to free. Fails with ERROR_SETTINGS. */
char *channel_url(const ChannelSettings *channel, GError **error);

/*
 * Fails with ERROR_FORBIDDEN if the service has refused it for good, and with ERROR_HOOK if a retry may help.
 */
gboolean channel_post(const ChannelSettings *channel, const Bulletin *bulletin, Deadline deadline,
                      GError **error);

/*
 * Each gives the body to post for a bulletin_view(), which the caller frees. All text goes in elements whose
 * content is not read as markup, so it can mention nobody and disguise no link.
 */
json_object *slack_message(json_object *view);
json_object *teams_message(json_object *view);
