/* Tells rows of totals from rows of data, by their label and by the sums of the rows above. */
#pragma once

#include "sheets/sheet.h"

typedef enum {
    TOTALS_NO,
    TOTALS_YES,
    TOTALS_IF_LAST,  /* it is one unless data follows */
    TOTALS_UNPROVEN, /* it is called so, but its figures say otherwise */
    TOTALS_IF_SUM,   /* it stands first, so it is one if it sums the rows that follow */
} TotalsVerdict;

/* `is_set_apart` says that it follows an empty row or totals. */
TotalsVerdict totals_judge(const SheetTable *sheet, const SheetRow *row, gboolean is_set_apart);

/* Whether it is called "Total" or the like, and no more. */
gboolean totals_has_label(const SheetRow *row);

/* Whether one of its figures is the sum of its column. */
gboolean totals_add_up(const SheetTable *sheet, const SheetRow *row);

/* After a row of totals, so that the next subtotal is held against the rows from here on. */
void totals_start_part(SheetTable *sheet);
