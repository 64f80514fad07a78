/* Fills in the report that sheets.h describes. */
#pragma once

#include "sheets/sheet.h"

typedef enum { SKIPPED_TITLE, SKIPPED_TOTALS, SKIPPED_HEADINGS, SKIPPED_FOOTNOTE, SKIPPED_EMPTY } SkippedKind;

/* Adds a sentence to the notes of the whole report, or of a table's part. */
G_GNUC_PRINTF(2, 3) void report_note(json_object *part, const char *format, ...);

/* The first few of each kind are listed, and the rest counted. */
void report_skipped(SheetTable *sheet, SkippedKind kind, const SheetRow *row);
void report_empty_rows(SheetTable *sheet, guint first, guint count);

/* Once the sheet is settled: adds its columns, and the notes on what was skipped. */
void report_begin_table(SheetTable *sheet);

/* Keeps the cell as a sample or a misfit, if there is room. */
void report_cell(SheetColumn *column, guint row_number, SheetCell cell, const StoredCell *stored);

/* Once its rows are written and its keys known. */
void report_end_table(SheetTable *sheet);
