/* One call of sheets_load(), as its steps see it: read/ fills the sheets, and then they are written. */
#pragma once

#include "sheets/database.h"
#include "sheets/sheet.h"

typedef struct {
    const SheetOptions *options;
    const SheetFile *file;  /* the one being read */
    const char *file_words; /* what its tables are named after */
    GPtrArray *sheets;      /* SheetTable */
    GHashTable *names;      /* those that tables have */
    RowSpool *spool;
    json_object *report;
    guint64 total_bytes, earlier_bytes, file_bytes; /* of all files, of those that were read, and of `file` */
    guint64 reported;
    guint64 filled_in; /* bytes that the tables take though the files do not: empty cells and merged labels */
} SheetLoad;

/* Adds a sheet of the present file. `title` is its name in a workbook, or NULL. The load owns it. */
SheetTable *load_add_sheet(SheetLoad *load, const char *title, GError **error);

/* Once a sheet is read: one with no rows makes no table, and gives up its name. */
void load_drop_empty(SheetLoad *load);

/* Each tells the caller of the progress, and fails if it wants to stop. `share` is from 0 to 1. */
gboolean load_has_read(SheetLoad *load, double share, GError **error);
gboolean load_has_written(SheetLoad *load, double share, GError **error);

/* Creates the sheet's table, and fills it with its rows from the spool. */
gboolean load_write_sheet(SheetLoad *load, SheetTable *sheet, SheetDatabase *database, GError **error);

/* Finds which columns lead to another table's rows, and adds them to the report. */
gboolean load_find_keys(SheetLoad *load, SheetDatabase *database, GError **error);
