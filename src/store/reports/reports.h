/*
 * Reports and alerts as they are stored. As JSON, which the caller frees, one is {id, owner, board_id, pin,
 * choices, schedule, created_at, next_at, ran_at, problem}. Its `pin` is never to be shown.
 */
#pragma once

#include "base/json.h"
#include "store/owner.h"
#include "store/store.h"

#define REPORTS_MAX 100

/*
 * Stores a paused report of a board or of a `pin`, and returns its id for the caller to free. More than
 * REPORTS_MAX for one owner is an ERROR_CONFLICT. Call it in a transaction.
 */
char *report_insert(Store *store, const char *owner, const char *board_id, json_object *pin, GError **error);

/* Anyone's report. The caller checks who may see it. */
json_object *report_find(Store *store, const char *id, GError **error);

/* An array of those that the viewer owns or receives, newest first; for an administrator, of all. */
json_object *reports_list(Store *store, Viewer viewer, GError **error);

gboolean report_set_choices(Store *store, const char *id, json_object *choices, GError **error);

/* Deletes its schedule, which pauses it. Call it in a transaction. */
gboolean report_drop_schedule(Store *store, const char *id, GError **error);
gboolean report_set_schedule(Store *store, const char *id, const char *schedule, GError **error);

/* Notes that it ran just now. `problem` is NULL if it went well. */
gboolean report_note_run(Store *store, const char *id, const char *problem, GError **error);

gboolean report_delete(Store *store, const char *id, GError **error);
