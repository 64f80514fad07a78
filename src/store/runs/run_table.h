/* The statements that run_log.c writes the records with. Private to this folder. */
#pragma once

#include "store/runs/runs.h"

#define RUNS_SLICE 2000 /* the most rows that runs_expire() deletes from one table */

/* The bytes that run_record_copy() takes. */
gsize run_record_size(const RunRecord *record);

/* Replaces the bytes of a run_record_copy() that are not UTF-8. */
void run_record_make_valid(RunRecord *copy);

/* Stores copies of RunRecords, their details and their totals: all or nothing. Runs over `objective` count as
 * late. */
gboolean runs_insert(Store *store, const GPtrArray *records, double objective, const SqlRedactor *redactor,
                     GError **error);
