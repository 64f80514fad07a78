/* Workbooks, from their XML. tests/e2e/test_files.py has those that a library writes. */
#include "book.h"
#include "loaded.h"
#include "sheets/xlsx/styles.h"

#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define ROW(cells) "<row>" cells "</row>"
#define UNDER_A(rows) "<sheetData>" ROW(TEXT("a")) rows "</sheetData>"

static Loaded
loaded_book(const char *parts, guint64 max_unpacked_bytes)
{
    g_autofree char *path = unit_file("t.xlsx", "");
    book_write(path, parts);
    return loaded_files((const char *[]){ path, NULL }, NULL,
                        (SheetOptions){ .max_unpacked_bytes = max_unpacked_bytes });
}

/* A format's code, a stored number, and how it is shown. */
static const char *const formats[][3] = {
    { "General", "0.30000000000000004", "0.3" },
    { "0.00E+00", "1E-3", "0.001" },
    { "#,##0 \"days\";[Red]-#,##0", "5", "5" },
    { "dd/mm/yyyy", "45730", "2025-03-14" },
    { "[$-F800]dddd\\,\\ mmmm\\ dd", "45730", "2025-03-14" },
    { "m/d/yy h:mm AM/PM", "45730.999999999", "2025-03-15" },
    { "mmm", "45730.25", "2025-03-14 06:00:00" },
    { "[h]:mm", "1.5", "36:00:00" },
    { "mm:ss", "0.001", "00:01:26" },
    { "0.0%", "0.07", "7%" },
    { "0\"%\"", "7", "7" },
    { "#,##0.00\\ [$€-407]", "-1.5", "€-1.5" },
    { "_(\"$\"* #,##0.00_)", "2", "$2" },
    { "[$CHF] 0", "2", "CHF 2" },
    { "[$-409]0.0", "2", "2" },
    { "#,##0_ _€", "2", "2" },
    { "00000", "2134", "02134" },
};

START_TEST(a_number_is_shown_by_its_format)
{
    CellStyle style = style_of_code(formats[_i][0]);
    g_autoptr(GString) shown = g_string_new(NULL);
    style_show(&style, formats[_i][1], FALSE, shown);
    ck_assert_str_eq(shown->str, formats[_i][2]);
}
END_TEST

static const char *const books[][2] = {
    { UNDER_A(ROW(
          "<c t='s'><v>0</v></c>")) "\f<si><r><t>x_x000A_</t></r><r><t>y_x</t></r><rPh><t>z</t></rPh></si>",
      "a|'x\ny_x'" },
    { UNDER_A(ROW("<c s='1'><v>44268</v></c>")) "\f\f<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf "
                                                "numFmtId='14'/>"
                                                "</cellXfs>\f<workbookPr date1904='1'/>",
      "a|'2025-03-14'" },
    { UNDER_A("<x:row><x:c><x:v>1.250</x:v></x:c></x:row>" ROW(TEXT("2,5"))), "a|1.25|2.5" },
    { UNDER_A(ROW("<c t='b'><v>1</v></c>") ROW("<c t='e'><v>#N/A</v></c>")), "a|1|NULL" },
    { UNDER_A(ROW("<c><f>1+1</f><v>2</v></c>")
                  ROW("<c><f>1+2</f><v>0</v></c>")) "\f\f\f<calcPr fullCalcOnLoad='1'/>",
      "a|2|NULL" },
    { "<sheetData>" ROW(TEXT("a") TEXT("b") TEXT("c")) ROW(TEXT("x") "<c><v>1</v></c>" TEXT("p")) ROW(
          "<c/><c/>" TEXT("q")) ROW("<c r='C4' t='str'><v>r</v></c>") "</sheetData><mergeCell "
                                                                      "ref='A2:A3'/><mergeCell ref='B2:B3'/>",
      "a,b,c|'x',1,'p'|'x',NULL,'q'|NULL,NULL,'r'" },
};

START_TEST(a_workbook_gives_its_table)
{
    g_auto(Loaded) loaded = loaded_book(books[_i][0], 0);
    assert_rows(&loaded, books[_i][1]);
}
END_TEST

static const char *const damaged[][2] = {
    { UNDER_A("<row>"), "mismatched tag" },
    { UNDER_A(ROW("<c t='s'><v>3</v></c>")), "text is missing" },
    { UNDER_A("<row r='1'/>"), "row 1 is out of order" },
    { UNDER_A(ROW("<c r='B2'><v>1</v></c><c r='A2'><v>1</v></c>")), "cells of row 2 are out of order" },
};

START_TEST(a_damaged_workbook_is_refused)
{
    g_auto(Loaded) loaded = loaded_book(damaged[_i][0], 0);
    assert_refused(&loaded, ERROR_BAD_REQUEST, damaged[_i][1]);
}
END_TEST

START_TEST(a_workbook_is_held_to_its_limits)
{
    g_auto(Loaded) unpacked = loaded_book(UNDER_A(ROW(TEXT("x"))), 400);
    assert_refused(&unpacked, ERROR_TOO_LARGE, "unpacked");
    g_auto(Loaded) wide = loaded_book(UNDER_A(ROW("<c r='XFD2'><v>1</v></c>")), 0);
    assert_refused(&wide, ERROR_TOO_LARGE, "more than 1000 columns");

    g_autoptr(GString) parts = g_string_new("<sheetData>");
    for (int i = 0; i < 50; i++)
        g_string_append(parts, ROW("<c t='s'><v>0</v></c>"));
    g_string_append_printf(parts, "</sheetData>\f<si><t>x%01000d</t></si>", 0);
    g_auto(Loaded) repeated = loaded_book(parts->str, 10000);
    assert_refused(&repeated, ERROR_TOO_LARGE, "more text");
}
END_TEST

START_TEST(shared_strings_may_outgrow_memory)
{
    g_autoptr(GString) parts =
        g_string_new(UNDER_A(ROW("<c t='s'><v>11</v></c>") ROW("<c t='s'><v>10</v></c>")) "\f");
    for (int i = 0; i < 10; i++)
        g_string_append_printf(parts, "<si><t>%0500000d</t></si>", i);
    g_auto(Loaded) loaded = loaded_book(g_string_append(parts, "<si><t>y</t></si><si><t>x</t></si>")->str, 0);
    assert_rows(&loaded, "a|'x'|'y'");
}
END_TEST

UNIT_CASE(workbook)
{
    unit_add_table(tests, a_number_is_shown_by_its_format, formats);
    unit_add_table(tests, a_workbook_gives_its_table, books);
    unit_add_table(tests, a_damaged_workbook_is_refused, damaged);
    tcase_add_test(tests, a_workbook_is_held_to_its_limits);
    tcase_add_test(tests, shared_strings_may_outgrow_memory);
}
