#include "sheets/layout/layout.h"

#include "base/array.h"
#include "base/regex.h"
#include "sheets/layout/below.h"
#include "sheets/layout/headings.h"
#include "sheets/layout/totals.h"
#include "sheets/report.h"

#define TAIL_ROWS 20 /* the last totals and the footnotes are looked for among this many */

struct SheetLayout {
    SheetLoad *load;
    SheetTable *sheet;
    GPtrArray *head; /* SheetRow: the first ones, until they are sorted out */
    gboolean is_in_body;
    const SheetRow *headings; /* in `head`; or NULL */
    guint fields;             /* how many a text file's line should have */
    guint short_rows;
    GPtrArray *tail;   /* SheetRow: those that are no data, unless data follows */
    SheetRow *opening; /* the first, if it may hold the totals of the rest */
    guint last_number;
    gboolean follows_totals;
    guint unproven_totals, unclear_headings;
    gboolean is_dense;  /* two rows of data were adjacent, so an empty row means something */
    SheetRow *rival;    /* the headings of another table, if a row follows at once */
    SheetLayout *below; /* of that table, which takes all further rows */
};

SheetLayout *
layout_new(SheetLoad *load, SheetTable *sheet)
{
    SheetLayout *layout = g_new(SheetLayout, 1);
    *layout = (SheetLayout){ load, sheet, g_ptr_array_new_with_free_func((GDestroyNotify)sheet_row_free),
                             .tail = g_ptr_array_new_with_free_func((GDestroyNotify)sheet_row_free) };
    return layout;
}

void
layout_free(SheetLayout *layout)
{
    g_ptr_array_unref(layout->head);
    g_ptr_array_unref(layout->tail);
    g_clear_pointer(&layout->opening, sheet_row_free);
    g_clear_pointer(&layout->rival, sheet_row_free);
    g_clear_pointer(&layout->below, layout_free);
    g_free(layout);
}

/* Reports the empty rows above `row`, and returns whether there are any. */
static gboolean
pass_gap(SheetLayout *layout, const SheetRow *row)
{
    guint first = layout->last_number + 1;
    layout->last_number = row->number;
    if (row->number > first)
        report_empty_rows(layout->sheet, first, row->number - first);
    return row->number > first;
}

static gboolean
add_data(SheetLayout *layout, const SheetRow *row, GError **error)
{
    /* Its values would land in the wrong columns. */
    if (layout->fields > 0 && row->count > layout->fields)
        return fail_with(
            error, ERROR_BAD_REQUEST,
            "row %u has %u values, but the table has %u columns; a value with the separator in it "
            "must be in double quotes",
            row->number, row->count, layout->fields);
    layout->short_rows +=
        layout->headings != NULL && row->fields > 0 && row->fields < layout->headings->count;
    return sheet_table_add_row(layout->sheet, row, error);
}

static void
note_row(SheetLayout *layout, const SheetRow *row, const char *fate, const char *advice)
{
    g_autofree char *text = sheet_row_summary(row);
    report_note(layout->sheet->report, "Row %u, and any like it, %s: “%s”. %s", row->number, fate, text,
                advice);
}

/* Adds a row that may be called "Total". If it holds totals after all, sums count its figures twice. */
static gboolean
add_doubtful(SheetLayout *layout, const SheetRow *row, GError **error)
{
    if (totals_has_label(row) && layout->unproven_totals++ == 0)
        note_row(layout, row, "was kept as data, as it does not sum the rows above",
                 "If it holds totals, delete it, or sums will be too high.");
    return add_data(layout, row, error);
}

static gboolean
release_tail(SheetLayout *layout, GError **error)
{
    FOR_EACH (const SheetRow, row, layout->tail) {
        if (!add_doubtful(layout, row, error))
            return FALSE;
    }
    g_ptr_array_set_size(layout->tail, 0);
    return TRUE;
}

static gboolean
repeats_headings(const SheetLayout *layout, const SheetRow *row)
{
    return layout->headings != NULL && row->filled > 1 && g_string_equal(row->bytes, layout->headings->bytes);
}

static gboolean
is_lone_text(const SheetLayout *layout, const SheetRow *row)
{
    return row->filled == 1 && layout->headings != NULL && layout->headings->filled > 1 &&
           layout->sheet->rows > 0 && cell_is_words(sheet_row_cell(row, row->count - 1));
}

/* Whether a lone text cannot be a row's first value: it says what it is, or stands among figures or dates. */
static gboolean
reads_as_remark(SheetLayout *layout, const SheetRow *row)
{
    static Regex remark = REGEX("^(?:(?:source|note)s?:|[*(]|[^\\pL\\pN]+$)");
    const ColumnTally *tally = &sheet_table_column(layout->sheet, row->count - 1)->tally;
    return regex_matches(&remark, sheet_row_text(row, row->count - 1)) ||
           (tally->values > 0 && tally->figures + tally->dates == tally->values);
}

static gboolean
take_own_row(SheetLayout *layout, const SheetRow *row, GError **error)
{
    SheetTable *sheet = layout->sheet;
    gboolean is_set_apart = pass_gap(layout, row) || layout->follows_totals || layout->tail->len > 0;
    layout->is_dense |= !is_set_apart && sheet->rows > 0;
    if (repeats_headings(layout, row)) {
        report_skipped(sheet, SKIPPED_HEADINGS, row);
        return TRUE;
    }
    TotalsVerdict verdict = sheet->keeps_totals ? TOTALS_NO : totals_judge(sheet, row, is_set_apart);
    layout->follows_totals = verdict == TOTALS_YES;
    if (verdict == TOTALS_YES) {
        report_skipped(sheet, SKIPPED_TOTALS, row);
        totals_start_part(sheet);
        return TRUE;
    }
    if (verdict == TOTALS_IF_SUM && layout->opening == NULL) {
        layout->opening = sheet_row_copy(row);
        return TRUE;
    }
    gboolean may_be_footnote =
        !sheet->keeps_totals && is_lone_text(layout, row) && (is_set_apart || reads_as_remark(layout, row));
    if ((verdict == TOTALS_IF_LAST || may_be_footnote) && layout->tail->len < TAIL_ROWS) {
        g_ptr_array_add(layout->tail, sheet_row_copy(row));
        return TRUE;
    }
    return (layout->tail->len == 0 || release_tail(layout, error)) &&
           (verdict == TOTALS_NO ? add_data : add_doubtful)(layout, row, error);
}

static gboolean
finish_table(SheetLayout *layout, GError **error)
{
    if (layout->opening != NULL && totals_add_up(layout->sheet, layout->opening))
        report_skipped(layout->sheet, SKIPPED_TOTALS, layout->opening);
    else if (layout->opening != NULL && !add_doubtful(layout, layout->opening, error))
        return FALSE;
    FOR_EACH (const SheetRow, row, layout->tail)
        report_skipped(layout->sheet, is_lone_text(layout, row) ? SKIPPED_FOOTNOTE : SKIPPED_TOTALS, row);
    if (layout->short_rows > 0)
        report_note(layout->sheet->report,
                    "%u %s fewer values than there are headings; the last columns count as empty.",
                    layout->short_rows, layout->short_rows == 1 ? "row has" : "rows have");
    return TRUE;
}

static gboolean
may_head_another(const SheetLayout *layout, const SheetRow *row)
{
    gboolean is_set_apart = row->number > layout->last_number + 1 || layout->tail->len > 0;
    return is_set_apart && layout->is_dense && layout->headings != NULL && !layout->sheet->keeps_totals &&
           !repeats_headings(layout, row) && row_may_be_headings(row);
}

static gboolean
start_table_below(SheetLayout *layout, const SheetRow *headings, GError **error)
{
    GPtrArray *tail = layout->tail;
    gboolean has_title = tail->len > 0 && is_lone_text(layout, tail->pdata[tail->len - 1]);
    g_autoptr(SheetRow) title = has_title ? g_ptr_array_steal_index(tail, tail->len - 1) : NULL;
    SheetTable *sheet =
        finish_table(layout, error)
            ? load_add_sheet(layout->load, json_get_string(layout->sheet->report, "sheet"), error)
            : NULL;
    if (sheet == NULL)
        return FALSE;
    report_note(layout->sheet->report,
                "Row %u has new headings, so the rows from there on were read as another table.",
                headings->number);
    sheet->habits = layout->sheet->habits;
    sheet->heading_row = MAX(sheet->heading_row, (int)headings->number);
    layout->below = layout_new(layout->load, sheet);
    layout->below->last_number = (title != NULL ? title : headings)->number - 1;
    return (title == NULL || layout_take(layout->below, title, error)) &&
           layout_take(layout->below, headings, error);
}

static gboolean
take_body_row(SheetLayout *layout, const SheetRow *row, GError **error)
{
    if (layout->rival != NULL) {
        g_autoptr(SheetRow) rival = g_steal_pointer(&layout->rival);
        BelowVerdict verdict = below_judge(layout->sheet, layout->head, layout->headings, rival, row);
        if (verdict == BELOW_UNCLEAR && layout->unclear_headings++ == 0)
            note_row(layout, rival, "was read as data, though it stands apart from the rows above",
                     "If it heads another table, give that a sheet of its own.");
        if (!(verdict == BELOW_NEW_TABLE ? start_table_below : take_own_row)(layout, rival, error))
            return FALSE;
    }
    if (layout->below != NULL)
        return layout_take(layout->below, row, error);
    if (!may_head_another(layout, row))
        return take_own_row(layout, row, error);
    layout->rival = sheet_row_copy(row);
    return TRUE;
}

/* That of the headings' line; or more, if most lines have more, since the last headings may be missing. */
static guint
count_fields(const SheetLayout *layout, guint first)
{
    guint fields = layout->headings != NULL ? layout->headings->fields : 0, longer = 0, most = fields;
    for (guint i = first; i < layout->head->len; i++) {
        const SheetRow *row = layout->head->pdata[i];
        longer += row->fields > fields;
        most = MAX(most, row->fields);
    }
    return longer == layout->head->len - first ? most : fields;
}

static gboolean
sort_out_head(SheetLayout *layout, GError **error)
{
    SheetTable *sheet = layout->sheet;
    const GPtrArray *head = layout->head;
    HeadRows found = sheet->heading_row == 0 ? headings_find(head) : (HeadRows){ 0 };
    if (sheet->heading_row > 0) {
        found.headings = head->pdata[0];
        g_assert(found.headings != NULL);
    }
    layout->headings = found.headings;
    layout->is_in_body = TRUE;

    gboolean used_groups = found.headings != NULL && headings_apply(&found, sheet);
    if (found.headings == NULL && sheet->heading_row == 0)
        report_note(sheet->report, "No headings were found, so the columns are numbered.");
    guint first = found.titles + (found.headings != NULL) + (found.units != NULL);
    for (guint i = 0; i < first; i++) {
        const SheetRow *row = head->pdata[i];
        guint number = row->number;
        pass_gap(layout, row);
        if (row == found.units || (row == found.groups && used_groups))
            report_note(sheet->report, "Row %u was read as part of the headings.", number);
        else if (row != found.headings)
            report_skipped(sheet, SKIPPED_TITLE, row);
    }
    layout->fields = count_fields(layout, first);
    for (guint i = first; i < head->len; i++) {
        if (!take_body_row(layout, head->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

gboolean
layout_take(SheetLayout *layout, const SheetRow *row, GError **error)
{
    int heading_row = layout->sheet->heading_row;
    if (row->filled == 0)
        return TRUE;
    if (layout->is_in_body)
        return take_body_row(layout, row, error);
    if (heading_row > 0 && row->number < (guint)heading_row) {
        pass_gap(layout, row);
        report_skipped(layout->sheet, SKIPPED_TITLE, row);
        return TRUE;
    }
    g_ptr_array_add(layout->head, sheet_row_copy(row));
    return layout->head->len < HEAD_ROWS || sort_out_head(layout, error);
}

gboolean
layout_finish(SheetLayout *layout, GError **error)
{
    if (!layout->is_in_body && layout->head->len > 0 && !sort_out_head(layout, error))
        return FALSE;
    if (layout->below != NULL)
        return layout_finish(layout->below, error);
    return (layout->rival == NULL || take_own_row(layout, layout->rival, error)) &&
           finish_table(layout, error);
}

SheetTable *
layout_table_at(const SheetLayout *layout, guint number)
{
    while (layout->below != NULL && number > layout->last_number)
        layout = layout->below;
    return layout->sheet;
}
