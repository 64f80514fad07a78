/* A run's answer as JSON. */
#pragma once

#include "pipeline/run.h"

#define FACT_LEAD_IN "You told me: " /* starts an assumption that quotes a fact */

/* Indexed by AnswerStatus. */
extern const char *const status_names[];

/* The members that tell how the SQL came about. They stay true when the rows change. */
json_object *report_provenance(const Run *run);

/* Appends the answer's members, but for its id, question and trace, with no braces around them. */
void report_append(const Run *run, json_object *provenance, GString *out);

/* Sets `sql`, `columns`, `rows` and `truncated`. The winner may be NULL. */
void report_result(const Candidate *winner, json_object *object);
