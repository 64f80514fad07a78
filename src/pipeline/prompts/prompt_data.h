/*
 * Adds queries, their faults and their results to a prompt's data, which catalog/share/call.c then filters.
 */
#pragma once

#include "pipeline/run.h"

/* Sets `sql` or `own_sql` of `query`. */
void disclose_sql(const Run *run, const Candidate *candidate, json_object *query);

/*
 * Sets `problem` or `data_error` of `attempt`: why it did not run, or its proven faults. FALSE if it has
 * none.
 */
gboolean disclose_problem(const Run *run, const Candidate *candidate, json_object *attempt);

/* {heading, rows}: the result's size and columns, and up to `max_rows` rows within `max_tokens`. */
json_object *disclose_result(const Run *run, const Rows *rows, gsize max_rows, guint max_tokens);
