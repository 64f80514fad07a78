/* Prepares a result's rows for the table on a page. */
#pragma once

#include "web/answer/view_options.h"

#define GRID_PAGE_ROWS 12
#define GRID_MAX_ROWS 1000
#define GRID_MAX_CELL_CHARS 2000

/*
 * What templates/pages/grid.cs shows of the `columns`, `rows`, `display` and `truncated` of `result`, or NULL
 * if it has no columns. It is sorted and paged as `view_options` says, with links to change that. The caller
 * frees it.
 */
json_object *grid_view(json_object *result, const ViewOptions *view_options);
