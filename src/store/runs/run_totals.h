/* Sums of the runs by hour and kind. Reading them costs the same however many runs there were. */
#pragma once

#include "base/json.h"
#include "store/store.h"

#define HOUR_MS (3600 * 1000L)

/* Adds RunRecords. Those that took longer than `objective` count as late. */
gboolean run_totals_add(Store *store, const GPtrArray *records, double objective, GError **error);

gboolean run_totals_expire(Store *store, gint64 until, GError **error);

/*
 * Each gives a list of {runs, failed, declined, cached, late, tokens, cost, p50_ms, p95_ms, p99_ms} for the
 * hours from the time `since` on. A percentile is at least 1 ms, and otherwise at most 9% too high.
 */
/* Just one, for all runs; it is empty if there were none. */
json_object *run_totals(Store *store, gint64 since, GError **error);
/* An entry for each `kind` that had runs. */
json_object *run_totals_by_kind(Store *store, gint64 since, GError **error);
/* An entry for each `period` that had runs: they are `hours` long, and numbered from 0. */
json_object *run_totals_by_period(Store *store, gint64 since, guint hours, GError **error);
