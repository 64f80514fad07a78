/* CSV as in RFC 4180, safe to open in a spreadsheet. */
#pragma once

#include <glib.h>

#define CSV_LINE_END "\r\n"

/*
 * Appends field number `position` of a line, from 0. NULL is an empty field and "" a quoted one. Text that
 * a spreadsheet would run as a formula gets a leading apostrophe; a negative number does not.
 */
void csv_append_field(GString *line, gsize position, const char *text, gsize length);
