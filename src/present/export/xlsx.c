/*
 * Exports a result as an Excel workbook. In its constant-memory mode, libxlsxwriter keeps one row of each
 * sheet in memory, and the rest in temporary files.
 */
#include <xlsxwriter.h>

#include "base/error.h"
#include "base/text.h"
#include "present/export/excel.h"
#include "present/export/format.h"

#define MOST_ROWS (LXW_ROW_MAX - 2) /* beside the heading, and a last row to say that it was cut */
#define LONG_TEXTS "Long texts"
#define EXCERPT_CHARS 1000

typedef struct {
    lxw_workbook *workbook;
    lxw_worksheet *result;
    lxw_worksheet *long_texts; /* or NULL */
    lxw_row_t long_text_rows;
    lxw_format *bold;
    GHashTable *formats; /* an ExcelNumber's code → lxw_format */
    Display *display;
    GString *text;
} Book;

static gboolean
check(lxw_error status, GError **error)
{
    return status == LXW_NO_ERROR ||
           fail_with(error, ERROR_INTERNAL, "cannot write the workbook: %s", lxw_strerror(status));
}

/*
 * The library writes an empty text as a blank cell, which is how NULL looks. So write some text, and then
 * empty it.
 */
static lxw_error
write_empty_text(lxw_worksheet *sheet, lxw_row_t row, lxw_col_t column)
{
    lxw_error status = worksheet_write_string(sheet, row, column, "-", NULL);
    if (status == LXW_NO_ERROR)
        *(char *)sheet->array[column]->u.string = '\0'; /* the cell's own copy, though typed const */
    return status;
}

/*
 * For a text that is too long for a cell. The cell gets its start, and another sheet gets all of it, in rows
 * of (cell, piece).
 */
static lxw_error
write_long_text(Book *book, lxw_row_t row, lxw_col_t column, const char *text, const char *end)
{
    if (book->long_texts == NULL)
        book->long_texts = workbook_add_worksheet(book->workbook, LONG_TEXTS);
    if (book->long_texts == NULL)
        return LXW_ERROR_CREATING_TMPFILE;
    excel_take_text(text, end, EXCERPT_CHARS, book->text);
    g_string_append_printf(book->text, "… [too long for a cell: see the sheet " LONG_TEXTS ", from row %u]",
                           book->long_text_rows + 1);
    lxw_error status = worksheet_write_string(book->result, row, column, book->text->str, NULL);

    char name[LXW_MAX_CELL_NAME_LENGTH];
    lxw_rowcol_to_cell(name, row, column);
    for (; text < end && status == LXW_NO_ERROR; book->long_text_rows++) {
        text = excel_take_text(text, end, EXCEL_MAX_CHARS, book->text);
        worksheet_write_string(book->long_texts, book->long_text_rows, 0, name, NULL);
        status = worksheet_write_string(book->long_texts, book->long_text_rows, 1, book->text->str, NULL);
    }
    return status;
}

static lxw_error
write_text(Book *book, lxw_row_t row, lxw_col_t column, const char *text, gsize length, lxw_format *format)
{
    if (length == 0)
        return write_empty_text(book->result, row, column);
    if (excel_take_text(text, text + length, EXCEL_MAX_CHARS, book->text) < text + length)
        return write_long_text(book, row, column, text, text + length);
    return worksheet_write_string(book->result, row, column, book->text->str, format);
}

static lxw_format *
number_format(Book *book, const char *code)
{
    lxw_format *format = g_hash_table_lookup(book->formats, code);
    if (format == NULL && *code != '\0') {
        format = workbook_add_format(book->workbook);
        format_set_num_format(format, code);
        g_hash_table_insert(book->formats, g_strdup(code), format);
    }
    return format;
}

static lxw_error
write_cell(Book *book, lxw_row_t row, lxw_col_t column, const Cell *cell)
{
    static const char *const truths[] = { "f", "t", "false", "true", NULL };
    ExcelNumber number;
    if (cell->text == NULL)
        return LXW_NO_ERROR;
    const Format *format = &book->display->columns[column].format;
    if (excel_number(cell, format, &number))
        return worksheet_write_number(book->result, row, column, number.value,
                                      number_format(book, number.code));
    int truth = cell->type == TYPE_BOOLEAN ? text_choice(cell->text, truths) : -1;
    if (truth >= 0)
        return worksheet_write_boolean(book->result, row, column, truth % 2, NULL);
    g_autofree char *period = format->kind == FORMAT_PERIOD ? format_text(format, cell->text) : NULL;
    return period != NULL ? write_text(book, row, column, period, strlen(period), NULL)
                          : write_text(book, row, column, cell->text, cell->length, NULL);
}

/* In characters. A date or a number that does not fit would show as ###. */
static double
column_width(const ResultColumn *column, const char *heading)
{
    glong usual = column->type == TYPE_TIMESTAMP || column->type == TYPE_TEXT ? 26 : 20;
    return (double)CLAMP(g_utf8_strlen(heading, -1) + 2, usual, 50);
}

static gboolean
begin(ExportFile *export, GError **error)
{
    /* The library writes only to a path. */
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", fileno(export->file));
    lxw_workbook_options options = { .constant_memory = LXW_TRUE, .tmpdir = (char *)export->folder };
    Book *book = export->state = g_new0(Book, 1);
    book->formats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Rows) no_rows = rows_new(export->columns, export->column_count);
    const ExportRemarks *remarks = &export->remarks;
    book->display =
        remarks->describe != NULL ? remarks->describe(remarks->data, no_rows) : display_guess(no_rows);
    book->text = g_string_new(NULL);
    book->workbook = workbook_new_opt(path, &options);
    book->result = workbook_add_worksheet(book->workbook, "Result");
    if (book->result == NULL)
        return check(LXW_ERROR_CREATING_TMPFILE, error);
    book->bold = workbook_add_format(book->workbook);
    format_set_bold(book->bold);
    worksheet_freeze_panes(book->result, 1, 0);

    for (guint i = 0; i < export->column_count; i++) {
        const char *heading = book->display->columns[i].heading;
        worksheet_set_column(book->result, i, i, column_width(&export->columns[i], heading), NULL);
        if (!check(write_text(book, 0, i, heading, strlen(heading), book->bold), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
row(ExportFile *export, const Cell *cells, GError **error)
{
    for (guint i = 0; i < export->column_count; i++) {
        if (!check(write_cell(export->state, export->row_count + 1, i, &cells[i]), error))
            return FALSE;
    }
    return TRUE;
}

/* The library does not check whether its writes succeed. */
static gboolean
is_written(const lxw_worksheet *sheet)
{
    return sheet == NULL || (fflush(sheet->optimize_tmpfile) == 0 && !ferror(sheet->optimize_tmpfile));
}

/* A workbook that is in doubt opens on this sheet. */
static gboolean
write_remarks(Book *book, const ExportRemarks *remarks, GError **error)
{
    if (remarks->grade == NULL)
        return TRUE;
    lxw_worksheet *sheet = workbook_add_worksheet(book->workbook, "Notes");
    if (sheet == NULL)
        return check(LXW_ERROR_CREATING_TMPFILE, error);
    g_autofree char *grade = g_strconcat("Grade: ", remarks->grade, NULL);
    lxw_row_t line = 0;
    if (remarks->doubt != NULL) {
        worksheet_write_string(sheet, line++, 0, remarks->doubt, book->bold);
        worksheet_activate(sheet);
    }
    worksheet_write_string(sheet, line++, 0, grade, book->bold);
    for (gsize i = 0; remarks->doubt == NULL && i < json_length(remarks->notes); i++) {
        const char *note = json_object_get_string(json_at(remarks->notes, i));
        excel_take_text(note, note + strlen(note), EXCEL_MAX_CHARS, book->text);
        worksheet_write_string(sheet, line++, 0, book->text->str, NULL);
    }
    return TRUE;
}

static gboolean
end(ExportFile *export, const char *cut, GError **error)
{
    Book *book = export->state;
    if (!write_remarks(book, &export->remarks, error))
        return FALSE;
    if (cut != NULL) {
        /* Nobody scrolls to the last of a million rows, so the workbook also opens on the notice. */
        lxw_worksheet *notice = workbook_add_worksheet(book->workbook, "Incomplete");
        if (notice == NULL)
            return check(LXW_ERROR_CREATING_TMPFILE, error);
        worksheet_write_string(notice, 0, 0, cut, book->bold);
        worksheet_activate(notice);
        worksheet_write_string(book->result, export->row_count + 1, 0, cut, book->bold);
    }
    if (!is_written(book->result) || !is_written(book->long_texts))
        return fail_with(error, ERROR_INTERNAL,
                         "cannot write the workbook: is the state folder's disk full?");
    return check(workbook_close(g_steal_pointer(&book->workbook)), error);
}

static void
clear(ExportFile *export)
{
    Book *book = export->state;
    if (book == NULL)
        return;
    /*
     * The library closes its sheets' files only when it closes the workbook, which would first compress them
     * all.
     */
    if (book->workbook != NULL) {
        lxw_worksheet *sheet = NULL;
        LXW_FOREACH_WORKSHEET(sheet, book->workbook)
        fclose(sheet->optimize_tmpfile);
        lxw_workbook_free(book->workbook);
    }
    g_hash_table_unref(book->formats);
    display_free(book->display);
    g_string_free(book->text, TRUE);
    g_free(book);
}

const ExportFormat export_format_xlsx = {
    "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", MOST_ROWS, begin, row, end,
    clear,
};
