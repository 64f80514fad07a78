/* A workbook stores dates, money and percentages as bare numbers. Only a cell's style tells them apart. */
#pragma once

#include "sheets/xlsx/package.h"

typedef enum { STYLE_NUMBER, STYLE_DATE, STYLE_TIME, STYLE_PERCENT, STYLE_MONEY, STYLE_PADDED } StyleKind;

typedef struct {
    StyleKind kind;
    char sign[12]; /* of money: "€" */
    int width;     /* that a code is padded to with zeros */
} CellStyle;

/* From a format's code, such as "dd/mm/yyyy" or "#,##0.00 [$€-407]". */
CellStyle style_of_code(const char *code);

/* Appends a CellStyle to `styles` for each that cells may refer to. */
gboolean styles_read(Package *package, const char *part, GArray *styles, GError **error);

/* Sets `out` to a stored number as a person would type it in that style: "2025-03-14", "12.5%", "007". */
void style_show(const CellStyle *style, const char *number, gboolean from_1904, GString *out);
