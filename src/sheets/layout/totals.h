/* Tells rows of totals from rows of data, by their label and by the sums of the rows above. */
#pragma once

#include "sheets/sheet.h"

typedef enum {
    TOTALS_NO,
    TOTALS_YES,
    TOTALS_IF_LAST, /* it is one unless data follows */
} TotalsVerdict;

/* `is_set_apart` says that it follows an empty row or totals. */
TotalsVerdict totals_judge(const SheetTable *sheet, const SheetRow *row, gboolean is_set_apart);

/* After a row of totals, so that the next subtotal is held against the rows from here on. */
void totals_start_part(SheetTable *sheet);
