#pragma once

#include "db/rows.h"

/*
 * The first figure in `prose` that is in neither the question nor the rows, allowing for rounding,
 * percentages and "1.2 million"; or NULL. The number of rows counts as a plain number, unless they were cut.
 * The caller frees it.
 */
char *figures_find_invented(const char *prose, const char *question, const Rows *rows);
