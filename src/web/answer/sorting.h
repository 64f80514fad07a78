/* Sorts a result's rows for the table on a page. */
#pragma once

#include "base/format.h"
#include "db/rows.h"

/*
 * The rows' places, in the order of `column`: numbers exactly, months and weekdays by the calendar, and text
 * with no heed to case and accents. NULL comes last either way, and ties keep their order. The caller frees
 * it.
 */
gsize *sorted_rows(const Rows *rows, guint column, const Format *format, gboolean descending);
