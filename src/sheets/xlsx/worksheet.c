#include "sheets/xlsx/worksheet.h"

#include "sheets/layout/grid.h"
#include "sheets/report.h"
#include "sheets/xlsx/styles.h"

#define MAX_MERGES 1000000
#define LAST_ROW 100000000
#define LAST_COLUMN 20000
#define NO_RESULT "#UNCALCULATED!"

typedef enum { HOLDS_NUMBER, HOLDS_SHARED, HOLDS_BOOLEAN, HOLDS_TEXT } CellHolds;

typedef struct {
    SheetBook *book;
    SheetGrid *grid;
    SheetRow *row;
    guint next_column;
    guint uncalculated;
    GString *shown;

    /* The present cell. */
    guint column;
    CellHolds holds;
    guint64 style;
    gboolean has_formula;
    RichText value;
} CellReader;

/* Reads the "BC12" at `*at`. Either part that is missing is 0, and else from 1. */
static void
read_reference(const char **at, guint *column, guint *row)
{
    for (*column = 0; g_ascii_isalpha(**at); ++*at)
        *column = MIN(*column * 26 + (g_ascii_toupper(**at) - 'A' + 1), LAST_COLUMN);
    for (*row = 0; g_ascii_isdigit(**at); ++*at)
        *row = MIN(*row * 10 + (**at - '0'), LAST_ROW);
}

static void
start_row(CellReader *reader, const char **attributes, GError **error)
{
    const char *reference = part_attribute(attributes, "r");
    guint column, number;
    read_reference(&reference, &column, &number);
    if (number != 0 && number <= reader->row->number)
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "the workbook is damaged: row %u is out of order",
                    number);
    sheet_row_reset(reader->row, number != 0 ? number : reader->row->number + 1);
    reader->next_column = 0;
}

static void
start_cell(CellReader *reader, const char **attributes)
{
    const char *reference = part_attribute(attributes, "r"), *type = part_attribute(attributes, "t");
    guint column, row;
    read_reference(&reference, &column, &row);
    reader->column = column != 0 ? column - 1 : reader->next_column;
    reader->next_column = reader->column + 1;
    reader->holds = *type == '\0' || *type == 'n' ? HOLDS_NUMBER
                    : g_str_equal(type, "s")      ? HOLDS_SHARED
                    : *type == 'b'                ? HOLDS_BOOLEAN
                                                  : HOLDS_TEXT;
    const char *style = reader->holds == HOLDS_NUMBER ? part_attribute(attributes, "s") : "";
    reader->style = *style != '\0' ? g_ascii_strtoull(style, NULL, 10) : 0;
    reader->has_formula = FALSE;
    g_string_truncate(reader->value.text, 0);
}

static void
add_merge(CellReader *reader, const char *range, GError **error)
{
    guint column, last_column;
    MergedRows rows;
    read_reference(&range, &column, &rows.first);
    range += *range == ':';
    read_reference(&range, &last_column, &rows.last);
    SheetColumn *merged = column > 0 ? grid_column_at(reader->grid, rows.first, column - 1) : NULL;
    if (merged == NULL || rows.last <= rows.first)
        return;
    if (++reader->book->merges > MAX_MERGES)
        g_set_error(error, ROWSAY_ERROR, ERROR_TOO_LARGE, "it has more than %d merged cells", MAX_MERGES);
    g_array_append_val(merged->merges, rows);
}

static void
start(gpointer data, const char *name, const char **attributes, GError **error)
{
    CellReader *reader = data;
    if (g_str_equal(name, "c"))
        start_cell(reader, attributes);
    else if (g_str_equal(name, "f"))
        reader->has_formula = TRUE;
    else if (g_str_equal(name, "row"))
        start_row(reader, attributes, error);
    else if (g_str_equal(name, "mergeCell"))
        add_merge(reader, part_attribute(attributes, "ref"), error);
    else
        rich_text_start(&reader->value, name);
}

/* Programs that write formulas without working them out leave no result, or a 0. */
static gboolean
lacks_result(const CellReader *reader)
{
    const char *value = reader->value.text->str;
    return reader->has_formula && reader->holds == HOLDS_NUMBER &&
           (*value == '\0' || (reader->book->is_uncalculated && g_str_equal(value, "0")));
}

static const char *
text_of_cell(CellReader *reader, GError **error)
{
    static const CellStyle plain = { STYLE_NUMBER };
    const SheetBook *book = reader->book;
    const char *value = reader->value.text->str;
    if (lacks_result(reader)) {
        reader->uncalculated++;
        return NO_RESULT;
    }
    if (*value == '\0' || reader->holds == HOLDS_TEXT)
        return value;
    if (reader->holds == HOLDS_SHARED)
        return shared_strings_get(book->strings, g_ascii_strtoull(value, NULL, 10), error);
    if (reader->holds == HOLDS_BOOLEAN)
        return *value == '0' || *value == 'f' ? "FALSE" : "TRUE";
    style_show(reader->style < book->styles->len ? &g_array_index(book->styles, CellStyle, reader->style)
                                                 : &plain,
               value, book->from_1904, reader->shown);
    return reader->shown->str;
}

static gboolean
end_cell(CellReader *reader, GError **error)
{
    SheetBook *book = reader->book;
    const char *text = text_of_cell(reader, error);
    if (text == NULL)
        return FALSE;
    if (reader->column < reader->row->count)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "the workbook is damaged: the cells of row %u are out of order",
                         reader->row->number);
    gsize length = strlen(text);
    book->text_bytes += length + (length > 0 ? reader->column - reader->row->count : 0);
    if (book->max_text_bytes > 0 && book->text_bytes > book->max_text_bytes)
        return fail_with(error, ERROR_TOO_LARGE, "its cells hold more text than the limit on unpacked size");
    return sheet_row_set(reader->row, reader->column, text, length, reader->holds == HOLDS_NUMBER, error);
}

static void
end(gpointer data, const char *name, const GString *text, GError **error)
{
    CellReader *reader = data;
    if (g_str_equal(name, "v")) {
        g_string_truncate(reader->value.text, 0);
        part_append_text(reader->value.text, text->str);
    } else if (g_str_equal(name, "c")) {
        end_cell(reader, error);
    } else if (g_str_equal(name, "row")) {
        grid_take(reader->grid, reader->row, error);
        sheet_row_reset(reader->row, reader->row->number);
    } else if (g_str_equal(name, "sheetData")) {
        grid_finish(reader->grid, error);
    } else {
        rich_text_end(&reader->value, name, text, error);
    }
}

gboolean
worksheet_read(SheetLoad *load, SheetBook *book, const char *part, SheetTable *sheet, GError **error)
{
    g_autoptr(SheetGrid) grid = grid_new(load, sheet);
    g_autoptr(SheetRow) row = sheet_row_new();
    g_autoptr(GString) shown = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    CellReader reader = { book, grid, row, .shown = shown, .value.text = value };
    sheet->habits.from_1904 = book->from_1904;
    if (!package_parse(book->package, part, &(PartReader){ start, end }, &reader, error))
        return FALSE;
    if (reader.uncalculated > 0)
        report_note(
            sheet->report,
            "%u %s no saved result. Open the workbook in a spreadsheet program, recalculate it and save it.",
            reader.uncalculated, reader.uncalculated == 1 ? "formula has" : "formulas have");
    return TRUE;
}
