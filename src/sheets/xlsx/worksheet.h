/* Reads the cells of one sheet in a workbook. */
#pragma once

#include "sheets/xlsx/strings.h"

/* What a workbook's sheets share. */
typedef struct {
    Package *package;
    SharedStrings *strings;
    GArray *styles; /* CellStyle */
    gboolean from_1904;
    gboolean is_uncalculated; /* it asks for its formulas to be worked out when it is opened */
    guint64 max_text_bytes;   /* 0 is no limit */
    guint64 text_bytes;       /* of all cells so far: a shared string counts each time */
    guint merges;
} SheetBook;

gboolean worksheet_read(SheetLoad *load, SheetBook *book, const char *part, SheetTable *sheet,
                        GError **error);
