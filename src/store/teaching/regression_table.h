/* What came of running a source's examples again, and whose turn it is to run them. */
#pragma once

#include "base/json.h"
#include "store/store.h"

typedef struct {
    gboolean is_taught; /* it has records or approved examples, or a run has been asked for */
    gboolean is_wanted; /* a run has been asked for, and has not begun */
    gint64 started_at;  /* or 0 */
    gint64 finished_at; /* 0 while it runs */
} RegressionTurn;

gboolean regression_turn_read(Store *store, const char *source, RegressionTurn *turn, GError **error);
gboolean regression_turn_request(Store *store, const char *source, GError **error);

/*
 * Sets `*is_ours` unless a machine has taken the turn for this `version` of the registry. One that began
 * before `stale_before` and never finished does not count.
 */
gboolean regression_turn_claim(Store *store, const char *source, const char *version, gint64 stale_before,
                               gboolean *is_ours, GError **error);
gboolean regression_turn_finish(Store *store, const char *source, const char *version, GError **error);

/* An object that has, by each example's digest, {baseline, outcome, since, checked_at}. */
json_object *regression_results(Store *store, const char *source, GError **error);

/* `outcome` is JSON. With `is_baseline`, later ones are held against it. */
gboolean regression_result_write(Store *store, const char *source, const char *digest, const char *outcome,
                                 gboolean is_baseline, GError **error);

/* Makes the outcome the baseline, if it is still the one from `since`. Otherwise it is ERROR_CONFLICT. */
gboolean regression_result_accept(Store *store, const char *source, const char *digest, gint64 since,
                                  GError **error);

gboolean regression_result_delete(Store *store, const char *source, const char *digest, GError **error);

/* A source's approved examples: the question, the SQL, the meaning or NULL, and the id of the answer. */
StoreRows *regression_approved(Store *store, const char *source, GError **error);
