/* One sheet on its way to being a table. */
#pragma once

#include "sheets/spool.h"
#include "sheets/values/reading.h"

typedef struct {
    guint first, last; /* rows' numbers */
} MergedRows;

typedef struct {
    guint place; /* among the row's cells */
    char *heading;
    char *name;
    ColumnTally tally;
    GArray *merges; /* MergedRows */
    ColumnReading reading;
    guint64 stored;      /* how many of its rows have a value */
    gboolean is_unique;  /* known to be so */
    json_object *report; /* its part of the sheet's */
} SheetColumn;

typedef struct {
    char *name; /* the table's */
    SheetHabits habits;
    int heading_row; /* as in a SheetCorrection */
    gboolean keeps_totals;
    GPtrArray *columns; /* SheetColumn, by their place until sheet_table_settle() drops the empty ones */
    GHashTable *names;  /* those that columns have: see naming_claim() */
    guint64 rows;
    guint64 part_rows; /* since the last row of totals */
    RowSpool *spool;   /* borrowed */
    SpoolMark spooled;
    json_object *report;
} SheetTable;

/* `title` is its name in a workbook, or NULL. */
SheetTable *sheet_table_new(const char *name, const char *file_name, const char *title, RowSpool *spool);
void sheet_table_free(SheetTable *sheet);

/* Adds columns as it needs them. */
SheetColumn *sheet_table_column(SheetTable *sheet, guint place);

/* Takes a row of data. */
gboolean sheet_table_add_row(SheetTable *sheet, const SheetRow *row, GError **error);

/* Takes what `corrections`, which may be NULL, say of the sheet as a whole. */
void sheet_table_correct(SheetTable *sheet, const GPtrArray *corrections);

/* Once all rows are in: names the columns, and chooses how each is read. */
void sheet_table_settle(SheetTable *sheet, const GPtrArray *corrections);

/*
 * With a column of figures called "sales", the table "sales" becomes "sales_records". Otherwise "sales by
 * region" would count its rows. Corrections may use either name. `taken` has the names of all tables.
 */
void sheet_table_yield_name(SheetTable *sheet, GHashTable *taken);
