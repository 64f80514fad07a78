/* How a column is read: the choice, and each cell's value under it. */
#pragma once

#include "sheets/sheets.h"
#include "sheets/values/stamp.h"
#include "sheets/values/tally.h"

/* Why a column with numbers or dates in it stays text. */
typedef enum { KEPT_PLAIN, KEPT_CODES, KEPT_MIXED, KEPT_UNITS, KEPT_OPEN_MARK } KeptReason;

typedef struct {
    ReadKind kind;
    DayOrder order;      /* DAYS_AUTO where it does not matter */
    DecimalMark decimal; /* likewise */
    KeptReason kept;
    const char *unit; /* as in a Figure */
    int decimals;
    gboolean asks; /* for the order of day and month */
    gboolean with_time, in_utc;
    gboolean has_percent_signs;
    gboolean takes_any_serial; /* the user said that it holds dates */
    gboolean takes_any_figure; /* the user said that it holds figures, whatever their signs */
    gboolean from_1904;
} ColumnReading;

/* What the rest of a sheet says of a column whose own values leave something open. */
typedef struct {
    DayOrder order;
    DecimalMark decimal;
    gboolean has_semicolons; /* as a separator, which is usual where decimals have a comma */
    gboolean from_1904;
} SheetHabits;

/* `said` is what the user said of this very column. */
ColumnReading reading_choose(const ColumnTally *tally, const char *heading, const SheetCorrection *said,
                             const SheetHabits *habits);

typedef enum { STORED_NOTHING, STORED_MISFIT, STORED_TEXT, STORED_NUMBER } StoredKind;

typedef struct {
    StoredKind kind;
    const char *text; /* the cell's own, or `stamp` */
    double number;
    char stamp[STAMP_TEXT_SIZE];
} StoredCell;

void reading_apply(const ColumnReading *reading, SheetCell cell, StoredCell *stored);

/* In words, such as "dates, day first". Sets `is_notable` if a choice was made that could be wrong. */
char *reading_describe(const ColumnReading *reading, const ColumnTally *tally, gboolean *is_notable);

/* Whether a heading or a name is that of an identifier, such as "Order no". */
gboolean heading_is_identifier(const char *heading);
