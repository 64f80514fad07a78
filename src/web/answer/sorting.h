/* Sorts a stored result by the column that the reader clicked. */
#pragma once

#include "base/json.h"

/*
 * A new array, for the caller to free, of `rows` in the order of one column. Numbers compare by every digit
 * and text without regard to case or accents. NULL comes last in both directions, and equal rows keep their
 * order.
 */
json_object *sorted_json_rows(json_object *rows, gsize column, gboolean numeric, gboolean descending);
