/* One row of a sheet, as the readers hand it on. */
#pragma once

#include <glib.h>

#define SHEET_MAX_COLUMNS 1000
#define SHEET_MAX_ROW_BYTES (1 << 20)

typedef struct {
    const char *text;  /* trimmed UTF-8; "" if it is empty */
    gboolean is_exact; /* a workbook's number, whose point is a decimal point in any country */
} SheetCell;

typedef struct {
    guint number;   /* from 1, as a spreadsheet shows it */
    guint count;    /* cells up to the last that is filled */
    guint filled;   /* those that are not empty */
    guint fields;   /* of a text file's line, with empty ones at its end; 0 in a workbook */
    GString *bytes; /* for each cell, `is_exact` as a byte, its text and a NUL */
    guint32 starts[SHEET_MAX_COLUMNS];
} SheetRow;

SheetRow *sheet_row_new(void);
SheetRow *sheet_row_copy(const SheetRow *row);
void sheet_row_free(SheetRow *row);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetRow, sheet_row_free)

void sheet_row_reset(SheetRow *row, guint number);

/* Sets a cell to the right of those that are set. Fails for text that is not UTF-8, and past a limit. */
gboolean sheet_row_set(SheetRow *row, guint column, const char *text, gsize length, gboolean is_exact,
                       GError **error);

/* Makes `part` a row of the cells from `first` up to `end`. */
void sheet_row_slice(const SheetRow *row, guint first, guint end, SheetRow *part);

static inline SheetCell
sheet_row_cell(const SheetRow *row, guint column)
{
    if (column >= row->count)
        return (SheetCell){ "" };
    const char *start = row->bytes->str + row->starts[column];
    return (SheetCell){ start + 1, *start };
}

static inline const char *
sheet_row_text(const SheetRow *row, guint column)
{
    return sheet_row_cell(row, column).text;
}

/* Its filled cells in one short line, for a report. */
char *sheet_row_summary(const SheetRow *row);
