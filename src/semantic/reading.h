/* Says in words what a Query means. The words live in the context's arena. */
#pragma once

#include "semantic/compile.h"

/* The "Read as" sentence. It names the rows that `compiled` left out. */
const char *query_reading(QueryContext *context, const Query *query, const CompiledQuery *compiled);

/* The same as a phrase, with no word on those rows. */
const char *query_in_words(QueryContext *context, const Query *query);

/* A value, a measure or a condition as a phrase, such as "average price". */
const char *formula_in_words(QueryContext *context, const Formula *formula);

/* "a, b and c", with " and " as the `last_joint`. */
const char *formulas_in_words(QueryContext *context, List formulas, const char *last_joint);

/* "in May 2025", "last month", "since 2024". */
const char *period_in_phrase(Arena *arena, const Period *period);

/* "top 3 by revenue", and "1 year earlier". Each is "" if there is none. */
const char *order_in_words(QueryContext *context, const Query *query);
const char *baseline_in_words(Arena *arena, const Baseline *baseline);

/* "test accounts", for one of a CompiledQuery's `marks`. */
const char *marked_rows_in_words(QueryContext *context, const Column *mark);

/* The columns that the period and the grains go by, where the query leaves that to each table. */
List query_usual_times(QueryContext *context, const Query *query);

/* Whether a conjunct of its filter says only that what is ranked or dated has a value. */
gboolean test_goes_without_saying(Arena *arena, const Query *query, const Formula *test);
