/* Says in words what a Query means. */
#pragma once

#include "semantic/compile.h"

/* The "Read as" sentence. It names the rows that `compiled` left out. It lives in the context's arena. */
const char *query_reading(QueryContext *context, const Query *query, const CompiledQuery *compiled);

/* A value, a measure or a condition as a phrase, such as "average price". */
const char *formula_in_words(QueryContext *context, const Formula *formula);
