#include "sheets/sheet.h"

#include "base/array.h"
#include "base/text.h"
#include "sheets/naming.h"
#include "sheets/report.h"

#define RENAMED_ENDING "_records"

static void
column_free(gpointer data)
{
    SheetColumn *column = data;
    g_free(column->heading);
    g_free(column->name);
    g_array_unref(column->merges);
    g_free(column);
}

SheetTable *
sheet_table_new(const char *name, const char *file_name, const char *title, RowSpool *spool)
{
    SheetTable *sheet = g_new(SheetTable, 1);
    *sheet = (SheetTable){ g_strdup(name), .columns = g_ptr_array_new_with_free_func(column_free),
                           .names = naming_new(), .spool = spool, .report = json_object_new_object() };
    json_set_string(sheet->report, "name", name);
    json_set_string(sheet->report, "file", file_name);
    json_set_string(sheet->report, "sheet", title);
    json_set_int(sheet->report, "rows", 0);
    json_add_array(sheet->report, "skipped");
    json_add_array(sheet->report, "keys");
    json_add_array(sheet->report, "notes");
    json_add_array(sheet->report, "columns");
    return sheet;
}

void
sheet_table_free(SheetTable *sheet)
{
    g_free(sheet->name);
    g_ptr_array_unref(sheet->columns);
    g_hash_table_unref(sheet->names);
    json_object_put(sheet->report);
    g_free(sheet);
}

SheetColumn *
sheet_table_column(SheetTable *sheet, guint place)
{
    while (sheet->columns->len <= place) {
        SheetColumn *column = g_new(SheetColumn, 1);
        *column = (SheetColumn){ sheet->columns->len, g_strdup(""),
                                 .merges = g_array_new(FALSE, FALSE, sizeof(MergedRows)) };
        g_ptr_array_add(sheet->columns, column);
    }
    return sheet->columns->pdata[place];
}

gboolean
sheet_table_add_row(SheetTable *sheet, const SheetRow *row, GError **error)
{
    for (guint i = 0; i < row->count; i++)
        column_tally_add(&sheet_table_column(sheet, i)->tally, sheet_row_cell(row, i));
    sheet->rows++;
    sheet->part_rows++;
    return row_spool_write(sheet->spool, &sheet->spooled, row, error);
}

static gboolean
is_about(const SheetCorrection *correction, const SheetTable *sheet)
{
    g_autofree char *renamed = g_strconcat(sheet->name, RENAMED_ENDING, NULL);
    return correction->table == NULL ||
           text_choice(correction->table, (const char *[]){ sheet->name, renamed, NULL }) >= 0;
}

void
sheet_table_correct(SheetTable *sheet, const GPtrArray *corrections)
{
    for (guint i = 0; corrections != NULL && i < corrections->len; i++) {
        const SheetCorrection *correction = corrections->pdata[i];
        if (!is_about(correction, sheet))
            continue;
        sheet->heading_row = correction->heading_row != 0 ? correction->heading_row : sheet->heading_row;
        sheet->keeps_totals |= correction->keeps_totals;
    }
}

/* What the corrections say of one column; or, with NULL, of any. */
static SheetCorrection
said_of(const SheetTable *sheet, const SheetColumn *column, const GPtrArray *corrections)
{
    SheetCorrection said = { 0 };
    for (guint i = 0; corrections != NULL && i < corrections->len; i++) {
        const SheetCorrection *each = corrections->pdata[i];
        gboolean applies = column == NULL ? each->column == NULL
                                          : sheet_correction_names(each, column->name, column->heading);
        if (!applies || !is_about(each, sheet))
            continue;
        said.kind = each->kind != READ_AUTO ? each->kind : said.kind;
        said.order = each->order != DAYS_AUTO ? each->order : said.order;
        said.decimal = each->decimal != DECIMAL_AUTO ? each->decimal : said.decimal;
    }
    return said;
}

/* The user's word comes first. Otherwise the columns that settle a matter count, if they agree. */
static void
find_habits(SheetTable *sheet, const GPtrArray *corrections)
{
    gboolean day_leads = FALSE, month_leads = FALSE, has_points = FALSE, has_commas = FALSE;
    FOR_EACH (const SheetColumn, column, sheet->columns) {
        const ColumnTally *tally = &column->tally;
        gboolean is_dates = tally->dates * 2 > tally->values, is_figures = tally->figures * 2 > tally->values;
        day_leads |= is_dates && tally->only_day_first > 0;
        month_leads |= is_dates && tally->only_month_first > 0;
        has_points |= is_figures && tally->only_by[BY_POINT] > 0;
        has_commas |= is_figures && tally->only_by[BY_COMMA] > 0;
    }
    SheetCorrection said = said_of(sheet, NULL, corrections);
    sheet->habits.order = said.order != DAYS_AUTO || day_leads == month_leads ? said.order
                          : day_leads                                         ? DAYS_DAY_FIRST
                                                                              : DAYS_MONTH_FIRST;
    sheet->habits.decimal = said.decimal != DECIMAL_AUTO || has_points == has_commas ? said.decimal
                            : has_points                                             ? DECIMAL_POINT
                                                                                     : DECIMAL_COMMA;
}

static void
name_columns(SheetTable *sheet)
{
    FOR_EACH (SheetColumn, column, sheet->columns) {
        g_autofree char *name = naming_of_heading(column->heading);
        g_autofree char *by_place = g_strdup_printf("column_%u", column->place + 1);
        column->name = naming_claim(sheet->names, *name != '\0' ? name : by_place);
    }
}

/* The most cells that any of these columns fills. */
static guint64
height_of(const SheetTable *sheet, guint first, guint end)
{
    guint64 height = 0;
    for (guint i = first; i < end; i++) {
        const SheetColumn *column = sheet->columns->pdata[i];
        height = MAX(height, column->tally.values + column->tally.placeholders);
    }
    return height;
}

/* Where it was not plain that an empty column parts two tables, it may still do. */
static void
note_table_beside(SheetTable *sheet)
{
    for (guint i = 2; i + 2 <= sheet->columns->len; i++) {
        const SheetColumn *left = sheet->columns->pdata[i - 1], *right = sheet->columns->pdata[i];
        gboolean has_labels =
            right->tally.figures * 2 < right->tally.values || heading_is_identifier(right->heading);
        if (right->place > left->place + 1 &&
            (has_labels || height_of(sheet, 0, i) != height_of(sheet, i, sheet->columns->len))) {
            report_note(
                sheet->report,
                "The columns from %s on stand apart, but were read as part of the same rows. If they are "
                "another table, give it a sheet of its own.",
                right->name);
            return;
        }
    }
}

void
sheet_table_settle(SheetTable *sheet, const GPtrArray *corrections)
{
    for (guint i = sheet->columns->len; i-- > 0;) {
        const SheetColumn *column = sheet->columns->pdata[i];
        if (*column->heading == '\0' && column->tally.values + column->tally.placeholders == 0)
            g_ptr_array_remove_index(sheet->columns, i);
    }
    name_columns(sheet);
    note_table_beside(sheet);
    find_habits(sheet, corrections);
    FOR_EACH (SheetColumn, column, sheet->columns) {
        SheetCorrection said = said_of(sheet, column, corrections);
        column->reading = reading_choose(&column->tally, column->heading, &said, &sheet->habits);
    }
}

void
sheet_table_yield_name(SheetTable *sheet, GHashTable *taken)
{
    FOR_EACH (const SheetColumn, column, sheet->columns) {
        ReadKind kind = column->reading.kind;
        if (!g_str_equal(column->name, sheet->name) ||
            (kind != READ_NUMBER && kind != READ_MONEY && kind != READ_PERCENT))
            continue;
        g_autofree char *wanted = g_strconcat(sheet->name, RENAMED_ENDING, NULL);
        if (g_hash_table_contains(taken, wanted))
            return;
        g_free(sheet->name);
        sheet->name = naming_claim(taken, wanted);
        json_set_string(sheet->report, "name", sheet->name);
        return;
    }
}
