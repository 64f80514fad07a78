/* Counts requests against each user's limit on questions a minute, and records refusals. */
#pragma once

#include "web/routes.h"

/*
 * Counts the request against its user's questions a minute, if its route runs a question or a query. Call it
 * once the body has been read, and before any reply starts. A refusal is recorded as a run.
 */
gboolean quota_count_request(Request *request, const Route *route, GError **error);

/*
 * Records the request as a run of `kind`, if `failure` says that it is over a limit, forbidden or not found.
 */
void quota_record_refusal(Request *request, const char *kind, const GError *failure);
