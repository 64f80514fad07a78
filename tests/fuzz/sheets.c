/* Spreadsheets. An input is a file's bytes; for workbooks, their XML, since random bytes make no zip file. */
#include <glib/gstdio.h>

#include "sheets/book.h"
#include "sheets/database.h"
#include "sheets/sheets.h"
#include "target.h"

static const char *const text_seeds[] = {
    "\xef\xbb\xbfSpending;;\r\n;;\r\nTown;Paid on;Amount "
    "(€)\r\nMálaga;14/03/25;1.250,50\r\nCork;2/3/2025;(80)\r\n"
    "Total;;1.170,50\r\nSource: us",
    "id,name,parent,rate\n1,\"a \"\"b\"\"\nc\",007,12.5%\n2,5\" pipe,,n/a\n3,x,1,1e+3\n4,y,2,soon\n",
    "\tQ1\t\tQ2\nDay\tN\tM\tN\n\tkg\t\t\n45730\t$ -\tyes\tMarch 14th, 2025 9:30 pm\n20250314\t1 "
    "CHF\tN\t2025-03-14T00:00+05:30",
    "a,b,,c,d\nx,1,,u,7\ny,2,,Total,7\nz,3,,,\n\ne,f\np,q\nr,s\n\nf,g\nt,v\n",
    "sep=|\na|b\n3/4/2025|Mar-25\n",
    "a,b\nM\xe1laga,\"1",
    NULL,
};

static const char *const book_seeds[] = {
    "<sheetData><row r='2'><c r='A2' t='s'><v>0</v></c><c t='inlineStr'><is><t>Date</t></is></c></row>"
    "<row><c t='b'><v>1</v></c><c s='1'><v>45730.5</v></c><c s='2'><f>1+1</f><v>0.25</v></c></row>"
    "<row><c r='B4' t='e'><v>#N/A</v></c><c s='3'><v>7</v></c></row></sheetData><mergeCell ref='A3:A4'/>"
    "\f<si><r><t>a_x000D_</t></r><rPh><t>b</t></rPh></si>"
    "\f<numFmts><numFmt numFmtId='164' formatCode='0.00 [$€-407]'/><numFmt numFmtId='165' "
    "formatCode='000'/></numFmts>"
    "<cellXfs><xf/><xf numFmtId='22'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs>"
    "\f<workbookPr date1904='1'/><calcPr fullCalcOnLoad='1'/><sheet name='Other' r:id='a'/>",
    "<sheetData><row><c r='ZZZZZZZZ1'><v>1e999</v></c></row></sheetData>",
    NULL,
};

static char *folder, *file, *database_path;

static void
open_folder(void)
{
    folder = g_dir_make_tmp("rowsay-fuzz-XXXXXX", NULL);
    file = g_build_filename(folder, "file", NULL);
    database_path = g_build_filename(folder, "database", NULL);
}

static void
close_folder(void)
{
    g_unlink(file);
    g_unlink(database_path);
    g_rmdir(folder);
    g_free(file);
    g_free(database_path);
    g_free(folder);
}

/* Each cell is stored, or counted as empty or as a misfit. */
static void
check_table(SheetDatabase *database, json_object *table)
{
    json_object *columns = json_get(table, "columns");
    for (gsize i = 0; i < json_length(columns); i++) {
        json_object *column = json_at(columns, i);
        g_autoptr(SheetStatement) count =
            sheet_database_prepare(database, NULL, "SELECT COUNT(*), COUNT(t.\"%w\") FROM \"%w\" t",
                                   json_get_string(column, "name"), json_get_string(table, "name"));
        require(count != NULL && sqlite3_step(count) == SQLITE_ROW, "%s", sqlite3_errmsg(database));
        gint64 rows = json_get_int(table, "rows");
        gint64 stored = rows - json_get_int(column, "empty") - json_get_int(column, "misfit_count");
        require(sqlite3_column_int64(count, 0) == rows && sqlite3_column_int64(count, 1) == stored, "%s",
                json_text(column));
    }
}

static void
check_load(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) report = NULL;
    SheetOptions options = { .max_unpacked_bytes = 1 << 20 };
    gboolean loaded =
        sheets_load(&(SheetFile){ file, "orders.csv" }, 1, database_path, &options, &report, &error);
    require_explained(loaded, error);
    require(!error_is(error, ERROR_STORE), "%s", error->message);
    require((report != NULL) == (loaded || error_is(error, ERROR_DAY_OR_MONTH)), "a report comes with these");
    if (!loaded)
        return;
    g_autofree char *knowledge = sheets_knowledge(report);
    require_utf8(knowledge);
    require_utf8(json_text(report));
    g_autoptr(SheetDatabase) database = sheet_database_open(database_path, NULL);
    for (gsize i = 0; i < json_length(json_get(report, "tables")); i++)
        check_table(database, json_at(json_get(report, "tables"), i));
}

static void
check_text(const char *input, gsize length)
{
    g_file_set_contents_full(file, input, (gssize)length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    check_load();
}

static void
check_book(const char *input, G_GNUC_UNUSED gsize length)
{
    book_write(file, input);
    check_load();
}

const Target target_csv = { "csv", text_seeds, TRUE, check_text, open_folder, close_folder };
const Target target_xlsx = { "xlsx", book_seeds, TRUE, check_book, open_folder, close_folder };
