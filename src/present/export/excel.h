/* What a cell in Excel can hold exactly. */
#pragma once

#include "db/rows.h"

#define EXCEL_MAX_CHARS 32767

/* A number, and the format that shows it as the engine wrote it. */
typedef struct {
    double value;
    const char *format; /* a constant, or NULL for the general one */
} ExcelNumber;

/* FALSE unless the cell is a number, a date or a time that Excel can hold. */
gboolean excel_number(const Cell *cell, ExcelNumber *number);

/*
 * Sets `piece` to as much of the text from `start` to `end` as takes at most `max_chars` in a cell, escaped
 * as the file format wants it. Gives the start of what is left.
 */
const char *excel_take_text(const char *start, const char *end, gsize max_chars, GString *piece);
