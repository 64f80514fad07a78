/* Tells the headings of a table below another from a row of data that stands apart. */
#pragma once

#include "sheets/sheet.h"

typedef enum { BELOW_DATA, BELOW_NEW_TABLE, BELOW_UNCLEAR } BelowVerdict;

/* Judges `row`, which `next` follows. `head` holds the first rows of `sheet`, with its `headings`. */
BelowVerdict below_judge(const SheetTable *sheet, const GPtrArray *head, const SheetRow *headings,
                         const SheetRow *row, const SheetRow *next);
