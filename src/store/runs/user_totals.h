/* Sums of the runs by user and hour. They are written with the runs' records, and so lag by a moment. */
#pragma once

#include "store/runs/run_totals.h"

#define DAY_MS (24 * HOUR_MS)

/* Adds RunRecords. */
gboolean user_totals_add(Store *store, const GPtrArray *records, GError **error);

/* Deletes the days in UTC that ended before the time `until`, so never today. */
gboolean user_totals_expire(Store *store, gint64 until, GError **error);

/* {runs, refused, limited, tokens, cost} for the hours from the time `since` on. */
json_object *user_totals_of(Store *store, const char *user, gint64 since, GError **error);

/* A list of the same, each with its `user`: most tokens first, then most runs. */
json_object *user_totals_list(Store *store, gint64 since, guint limit, GError **error);
