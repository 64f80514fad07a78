#include "sheets/layout/below.h"

#include <string.h>

#include "base/array.h"
#include "sheets/layout/headings.h"

static const ColumnTally *
tally_at(const SheetTable *sheet, guint place)
{
    return &((const SheetColumn *)sheet->columns->pdata[place])->tally;
}

/*
 * Whether it has words where the rows above have none, or over the first figure or date of a column. A code
 * over a figure, as "BA1 1AA" over "75001", is no heading.
 */
static gboolean
changes_kind(const SheetTable *sheet, const SheetRow *row, const SheetRow *next)
{
    for (guint i = 0; i < row->count; i++) {
        if (!cell_is_words(sheet_row_cell(row, i)))
            continue;
        if (i >= sheet->columns->len)
            return TRUE;
        const ColumnTally *above = tally_at(sheet, i);
        ColumnTally below = { 0 };
        column_tally_add(&below, sheet_row_cell(next, i));
        guint64 others = above->figures + above->dates;
        gboolean may_be_code = strpbrk(sheet_row_text(row, i), G_CSET_DIGITS) != NULL;
        if (others * 2 > above->values || (others == 0 && !may_be_code && below.figures + below.dates > 0))
            return TRUE;
    }
    return FALSE;
}

static gboolean
shares_heading(const SheetRow *headings, const SheetRow *row)
{
    for (guint i = 0; i < row->count; i++) {
        for (guint k = 0; *sheet_row_text(row, i) != '\0' && k < headings->count; k++) {
            if (g_ascii_strcasecmp(sheet_row_text(row, i), sheet_row_text(headings, k)) == 0)
                return TRUE;
        }
    }
    return FALSE;
}

/* Whether one of its values stands in the same column of an earlier row of data. */
static gboolean
repeats_value(const GPtrArray *head, const SheetRow *headings, const SheetRow *row)
{
    FOR_EACH (const SheetRow, earlier, head) {
        gboolean is_data = earlier->number > headings->number && earlier->number < row->number;
        for (guint i = 0; is_data && i < row->count; i++) {
            if (*sheet_row_text(row, i) != '\0' &&
                g_str_equal(sheet_row_text(row, i), sheet_row_text(earlier, i)))
                return TRUE;
        }
    }
    return FALSE;
}

/* Whether both leave a column empty that every row above fills. */
static gboolean
is_narrower(const SheetTable *sheet, const SheetRow *row, const SheetRow *next)
{
    guint last = sheet->columns->len - 1;
    return row->count <= last && next->count == row->count && tally_at(sheet, last)->values == sheet->rows;
}

BelowVerdict
below_judge(const SheetTable *sheet, const GPtrArray *head, const SheetRow *headings, const SheetRow *row,
            const SheetRow *next)
{
    if (next->number != row->number + 1 || next->filled < 2)
        return BELOW_DATA;
    if (changes_kind(sheet, row, next))
        return BELOW_NEW_TABLE;
    if (repeats_value(head, headings, row))
        return BELOW_DATA;
    /* A value may be spelt like a heading, as "Manager" is. Then the next row is likely to be like those
     * above. */
    gboolean keeps_first_heading =
        g_ascii_strcasecmp(sheet_row_text(row, 0), sheet_row_text(headings, 0)) == 0;
    gboolean may_be_new = keeps_first_heading || !repeats_value(head, headings, next);
    if (may_be_new && (shares_heading(headings, row) || is_narrower(sheet, row, next)))
        return BELOW_NEW_TABLE;
    /* A year under years is data. */
    for (guint i = 0; i < row->count; i++) {
        if (*sheet_row_text(row, i) != '\0' && !cell_is_words(sheet_row_cell(row, i)))
            return BELOW_DATA;
    }
    return BELOW_UNCLEAR;
}
