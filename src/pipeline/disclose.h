/* What `share` lets a model see of queries, errors and results. The caller frees each text. */
#pragma once

#include "pipeline/run.h"

/* Its SQL. With `share = schema`, without any stored value. */
char *disclose_sql(const Run *run, const Candidate *candidate);

/* What is wrong with it: why it did not run, or its failed tests. NULL if nothing is. */
char *disclose_problem(const Run *run, const Candidate *candidate);

/* Up to `max_rows` rows within `max_tokens`, or only the result's shape, or NULL. */
char *disclose_result(const Run *run, const Rows *rows, gsize max_rows, guint max_tokens);
