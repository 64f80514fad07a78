/* The few rows and columns of a result that a message has room for. */
#pragma once

#include "present/display.h"

/*
 * For the caller to free: {columns, rows: [{cells, bar}], has_totals, rest}. A column or a cell is {text,
 * is_number}. With `has_totals` the last row holds those, and `rest` says what is left out. `only_rows` is an
 * array of row numbers, or NULL for all.
 */
json_object *digest_table(json_object *answer, const Display *display, json_object *only_rows, guint max_rows,
                          gboolean with_bars);
