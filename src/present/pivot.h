/* A result with its last group across the top, and its other groups down the side. */
#pragma once

#include "base/json.h"

#define PIVOT_MAX_COLUMNS 60
#define PIVOT_MAX_ROWS 500

gboolean pivot_fits(json_object *result);

/*
 * What templates/pages/pivot.cs needs, for the caller to free; NULL if it does not fit. `swaps` puts the
 * first group across instead. Unless `drill` is NULL, each figure links to it with its row and column added.
 */
json_object *pivot_view(json_object *result, gboolean swaps, const char *drill);
