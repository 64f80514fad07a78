#pragma once

#include "base/json.h"

#define GRID_MAX_ROWS 1000
#define GRID_MAX_CELL_CHARS 2000

/*
 * What templates/pages/grid.cs shows of the `columns`, `rows` and `truncated` of `result`, or NULL if it
 * has no columns. The caller frees it.
 */
json_object *grid_view(json_object *result);
