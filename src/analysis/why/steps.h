/* The steps of why_explain(). */
#pragma once

#include "analysis/why/why.h"

/* Sets `measure`, `totals` and `earlier`. */
gboolean why_settle_subject(const WhyRequest *request, Why *why);

/* Sets `numerator` and `divisor` if the measure is a ratio. FALSE if it can have no parts at all. */
gboolean why_split_measure(QueryContext *context, Why *why);

/* The number of rows that the measure's divisor, or else the measure, aggregates. Sets `counts_rows`. */
const Formula *why_count_rows(QueryContext *context, Why *why);

/* The dimension that the question groups by, or that its guess names. If that names a value, it sets `values`
 * to the ways in which that is stored. */
const Formula *why_find_suspect(const WhyRequest *request, List dimensions, List *values);

/* The one group that has one of those values; or NULL. */
const WhyGroup *why_find_guess(const WhyBreakdown *breakdown, List values);

/* Sets its `leaders`, `shape`, `part` and `score` from its `groups`. */
void why_score(Arena *arena, const Why *why, WhyBreakdown *breakdown);

/* NAN where it is missing. The column is counted from the last, which is 1. */
double why_number(const Rows *rows, gsize row, guint from_end);
