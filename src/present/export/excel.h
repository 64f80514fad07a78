/* What a cell in Excel can hold exactly. */
#pragma once

#include "base/format.h"
#include "db/rows.h"

#define EXCEL_MAX_CHARS 32767

/* A number, and the code of the format that shows it. */
typedef struct {
    double value;
    char code[80]; /* "" for the general one */
} ExcelNumber;

/*
 * FALSE unless the cell is a number, a date or a time that Excel can hold. Cents become whole units of money,
 * and percentages become fractions, since Excel's own formats want them so.
 */
gboolean excel_number(const Cell *cell, const Format *format, ExcelNumber *number);

/*
 * Sets `piece` to as much of the text from `start` to `end` as takes at most `max_chars` in a cell, escaped
 * as the file format wants it. Gives the start of what is left.
 */
const char *excel_take_text(const char *start, const char *end, gsize max_chars, GString *piece);
