/* Finds the headings among a sheet's first rows. `head` holds those that are not empty, as SheetRow. */
#pragma once

#include "sheets/sheet.h"

#define HEAD_ROWS 40 /* the headings are looked for among this many */

typedef struct {
    guint titles;             /* how many rows stand above the rest */
    const SheetRow *groups;   /* the last of them, if it may name groups of columns; or NULL */
    const SheetRow *headings; /* or NULL */
    const SheetRow *units;    /* under the headings; or NULL */
} HeadRows;

HeadRows headings_find(const GPtrArray *head);

/* Gives the sheet's columns their headings. Returns whether the groups were of use. */
gboolean headings_apply(const HeadRows *rows, SheetTable *sheet);

/* Whether it has several cells, and only words and years. */
gboolean row_may_be_headings(const SheetRow *row);

/* Whether it has text that is no number, date or placeholder. */
gboolean cell_is_words(SheetCell cell);
