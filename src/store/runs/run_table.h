/* The statements that run_log.c writes the records with. Private to this folder. */
#pragma once

#include "store/runs/runs.h"

#define RUNS_SLICE 2000 /* the most rows that runs_expire() deletes from one table */

/* The bytes that run_record_copy() takes. */
gsize run_record_size(const RunRecord *record);

/* Replaces the bytes of a run_record_copy() that are not UTF-8. */
void run_record_make_valid(RunRecord *copy);

/* Stores run_record_copy()s with their details and totals, all or none. One over `objective` is late. */
gboolean runs_insert(Store *store, const GPtrArray *records, double objective, const SqlRedactor *redactor,
                     GError **error);
