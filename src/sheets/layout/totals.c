#include "sheets/layout/totals.h"

#include <math.h>

#include "base/array.h"
#include "base/regex.h"
#include "sheets/layout/headings.h"

#define TOTAL_WORDS                                                                                          \
    "(?:(?:grand|sub|overall)[ -]?)?(?:totals?|totale|totaal|totalt|totaux)|sum|summe|summa|suma|somme|"     \
    "gesamt(?:summe|ergebnis)?|zwischensumme|total "                                                         \
    "(?:general|général|geral)|razem|итого|всего|合计|合計|总计|합계"
#define LONGEST_LABEL 80
#define LETTERS(a, b, c) ((guint32)(a) << 16 | (guint32)(b) << 8 | (guint32)(c))
#define MOST_LABELS 3 /* as in "2025 Q1, North, Subtotal" */

static Regex is_total = REGEX("^(?:" TOTAL_WORDS ") ?:?$");

/* Each of those words has one of these, which are quicker to look for in a million rows. */
static gboolean
may_say_total(const char *text)
{
    guint32 last = 0; /* three letters, in lower case */
    for (const char *at = text; *at != '\0' && at - text < LONGEST_LABEL; at++) {
        last = (last << 8 | (guchar)*at | 0x20) & 0xffffff;
        if (last == LETTERS('t', 'o', 't') || last == LETTERS('s', 'u', 'm') ||
            last == LETTERS('s', 'o', 'm') || last == LETTERS('s', 'a', 'm') ||
            last == LETTERS('r', 'a', 'z') || (guchar)*at >= 0xd0)
            return TRUE;
    }
    return FALSE;
}

/* How a row's figures stand to the columns above them. */
typedef struct {
    guint figures; /* other than 0 */
    guint sums;    /* those that are the sum of all the rows, or of those since the last totals */
    guint large;   /* those that no figure above exceeds */
    guint words, dates;
} RowSums;

/* Each figure above may have been rounded, so a long column's total can be off by a little. */
static gboolean
is_sum(double value, double sum, int decimals, guint64 rows)
{
    double slack = pow(10, -decimals) * sqrt((double)rows) / 2;
    return fabs(value - sum) <= MIN(slack, fabs(sum) / 1000) + fabs(sum) * 1e-9;
}

static RowSums
sums_of(const SheetTable *sheet, const SheetRow *row)
{
    RowSums sums = { 0 };
    for (guint i = 0; i < MIN(row->count, sheet->columns->len); i++) {
        const ColumnTally *tally = &((const SheetColumn *)sheet->columns->pdata[i])->tally;
        SheetCell cell = sheet_row_cell(row, i);
        Figure figure;
        Stamp stamp;
        if (!figure_read(cell, &figure)) {
            sums.words += cell_is_words(cell);
            sums.dates += stamp_read(cell.text, &stamp);
            continue;
        }
        int by = isnan(figure.value[BY_POINT]) ||
                 (!isnan(figure.value[BY_COMMA]) && tally->only_by[BY_COMMA] > tally->only_by[BY_POINT]);
        double value = figure.value[by];
        if (value == 0)
            continue;
        sums.figures++;
        sums.sums += is_sum(value, tally->sum[by], figure.decimals[by], sheet->rows) ||
                     is_sum(value, tally->part_sum[by], figure.decimals[by], sheet->part_rows);
        sums.large += fabs(value) >= tally->greatest[by];
    }
    return sums;
}

/* Its first words; or later ones that say "Total", as they do beside the name of a group. */
static const char *
label_of(const SheetRow *row)
{
    const char *first = NULL;
    for (guint i = 0, labels = 0; i < row->count && labels < MOST_LABELS; i++) {
        SheetCell cell = sheet_row_cell(row, i);
        if (!g_ascii_isalpha(*cell.text) && ((guchar)*cell.text <= 127 || !cell_is_words(cell)))
            continue;
        if (labels++ == 0)
            first = cell.text;
        else if (may_say_total(cell.text) && regex_matches(&is_total, cell.text))
            return cell.text;
    }
    return first;
}

gboolean
totals_has_label(const SheetRow *row)
{
    const char *label = label_of(row);
    return label != NULL && regex_matches(&is_total, label);
}

TotalsVerdict
totals_judge(const SheetTable *sheet, const SheetRow *row, gboolean is_set_apart)
{
    static Regex has_total = REGEX("^(?:" TOTAL_WORDS ")\\b|\\b(?:" TOTAL_WORDS ") ?:?$");
    static Regex is_summary = REGEX("^(?:average|avg|mean|median|count|min(?:imum)?|max(?:imum)?) ?:?$");
    const char *label = label_of(row);
    if (sheet->rows == 0)
        return totals_has_label(row) ? TOTALS_IF_SUM : TOTALS_NO;
    if (label == NULL) {
        RowSums sums = *sheet_row_text(row, 0) == '\0' ? sums_of(sheet, row) : (RowSums){ 0 };
        gboolean lacks_rest = sums.dates == 0 && row->filled < sheet->columns->len;
        return sums.sums > 0 && sums.sums == sums.figures && lacks_rest && sheet->rows > 1 ? TOTALS_IF_LAST
                                                                                           : TOTALS_NO;
    }
    if (is_set_apart && regex_matches(&is_summary, label))
        return TOTALS_IF_LAST;
    if (!may_say_total(label) || !regex_matches(&has_total, label))
        return TOTALS_NO;

    /* A firm or a film may be called Total, so the figures must bear the label out. */
    RowSums sums = sums_of(sheet, row);
    gboolean is_bare = regex_matches(&is_total, label), stands_alone = sums.words == 1 && sums.dates == 0;
    /* To equal the one row above proves little, unless that row is a group of its own. */
    gboolean is_of_group = sums.dates == 0 && label != sheet_row_text(row, 0);
    gboolean is_proof = sums.sums * 2 >= sums.figures && (sheet->rows > 1 || is_of_group);
    if (sums.sums > 0 && (stands_alone || (is_bare && is_proof)))
        return TOTALS_YES;
    gboolean may_be_stale = sums.large > 0 || (sums.figures == 0 && sheet->columns->len > 1);
    if (is_bare && stands_alone && (may_be_stale || is_set_apart))
        return TOTALS_IF_LAST;
    return is_bare && sums.large > 0 ? TOTALS_UNPROVEN : TOTALS_NO;
}

gboolean
totals_add_up(const SheetTable *sheet, const SheetRow *row)
{
    return sums_of(sheet, row).sums > 0;
}

void
totals_start_part(SheetTable *sheet)
{
    sheet->part_rows = 0;
    FOR_EACH (SheetColumn, column, sheet->columns)
        column->tally.part_sum[BY_POINT] = column->tally.part_sum[BY_COMMA] = 0;
}
