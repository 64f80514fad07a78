/* Turns CSV, TSV and XLSX files into a SQLite database, and reports how each column was read. */
#pragma once

#include "base/error.h"
#include "base/json.h"

typedef struct {
    const char *path;
    const char *name; /* as the user gave it, in UTF-8: it names tables, and stands in errors */
} SheetFile;

typedef enum {
    READ_AUTO, /* in a correction: as the values suggest */
    READ_TEXT,
    READ_NUMBER,
    READ_MONEY,
    READ_PERCENT, /* 12.5% is stored as 12.5 */
    READ_DATE,    /* with the time of day, if any value has one */
    READ_FLAG,
} ReadKind;

typedef enum { DAYS_AUTO, DAYS_DAY_FIRST, DAYS_MONTH_FIRST } DayOrder;
typedef enum { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

/* Each ends with NULL, and starts with "auto". */
extern const char *const read_kind_names[];    /* text, number, money, percent, date, flag */
extern const char *const day_order_names[];    /* day-first, month-first */
extern const char *const decimal_mark_names[]; /* point, comma */

/* What the user says of a column. Where several apply, the later one wins. */
typedef struct {
    char *table;  /* its name in the report; NULL for any table */
    char *column; /* its name, or with no table its heading; NULL for any column whose values leave the matter
                     open */
    ReadKind kind;
    DayOrder order;
    DecimalMark decimal;
    /* These are of the table, whatever the column. */
    int heading_row;       /* its number; 0 to have it found; or NO_HEADING_ROW */
    gboolean keeps_totals; /* rows that look like totals, footnotes or new headings are data */
} SheetCorrection;

#define NO_HEADING_ROW (-1)

/* Whether it is about the column with this name and heading. */
gboolean sheet_correction_names(const SheetCorrection *correction, const char *name, const char *heading);

/* An empty array, which frees its SheetCorrection. */
GPtrArray *sheet_corrections_new(void);

/* Copies the names. */
void sheet_corrections_add(GPtrArray *corrections, SheetCorrection correction);

/*
 * [{"table", "column", "kind", "order", "decimal", "heading_row", "keep_totals"}], each optional. A
 * "heading_row" of 0 says that there is none. NULL is an empty list.
 */
GPtrArray *sheet_corrections_from_json(json_object *list, GError **error);
json_object *sheet_corrections_to_json(const GPtrArray *corrections);

/* Is called every so often, with `done` rising to `total`. FALSE stops the load with ERROR_CANCELLED. */
typedef gboolean (*SheetProgress)(guint64 done, guint64 total, gpointer data);

/* All zeros will do. */
typedef struct {
    const char *encoding;         /* of text files, as iconv names it; NULL is UTF-8, or what a BOM says */
    const GPtrArray *corrections; /* or NULL. One for a column that is not there is passed over. */
    guint64 max_bytes;            /* of each file; 0 is no limit */
    guint64 max_unpacked_bytes;   /* of a workbook's XML, and of cells that are filled in; 0 is no limit */
    SheetProgress progress;       /* or NULL */
    gpointer progress_data;
} SheetOptions;

/*
 * Loads the files into a new database at `path`, a table for each sheet. A file's contents tell its format,
 * not its name. On failure it leaves no database, and the error is one of:
 *
 *   ERROR_DAY_OR_MONTH  dates such as 3/4/2025 fit either order: correct the columns that have "ask"
 *   ERROR_ENCODING      text is not in UTF-8, or not in the encoding that was named
 *   ERROR_TOO_LARGE     a limit was passed
 *   ERROR_BAD_REQUEST   the file is damaged, empty or of another format
 *   ERROR_STORE         the database cannot be written
 *
 * On success, and with ERROR_DAY_OR_MONTH, `*report` is set for the caller to free. It is JSON, which can be
 * stored, sent and drawn as it is:
 *
 *   {"tables": [{
 *       "name": "spending", "file": "Spending.xlsx", "sheet": "2025" or null, "rows": 3,
 *       "skipped": [{"what": "title", "row": 1, "count": 1, "text": "…"}],
 *                                                                   or totals, empty, headings, footnote
 *       "keys": [{"column": "town_id", "table": "towns", "references": "id"}],
 *       "notes": ["Row 9 was left out, as it holds totals."],       sentences on all that was skipped
 *       "columns": [{
 *           "heading": "Paid on", "name": "paid_on",
 *           "kind": "date", "order": "day-first" or null, "decimal": "comma" or null, "currency": "EUR" or
 * null, "reading": "dates, day first",                          the same in words "unique": false, "empty":
 * 0,                            whether it is the key; cells with no value "ask": false, day and month cannot
 * be told apart "notable": true,                                        a choice was made that the user
 * should see "samples": [{"typed": "14/03/2025", "read": "2025-03-14"}], "misfit_count": 1, "misfits":
 * [{"row": 7, "typed": "soon"}],          the first few
 *           "kept_in": "paid_on_as_typed" or null}]}],              the column that holds them "notes": ["The
 * sheet “Chart” has no table."]}
 */
gboolean sheets_load(const SheetFile *files, guint count, const char *path, const SheetOptions *options,
                     json_object **report, GError **error);

/*
 * What the database's schema cannot say of a report's tables, such as headings, currencies and percentages,
 * as the text of an app-schema.md. Give it to the source as its knowledge. The caller frees it.
 */
char *sheets_knowledge(json_object *report);
