/* A result as a table for people: its columns in a useful order, its cells in words, and its true totals. */
#pragma once

#include "present/decimal.h"
#include "present/display.h"

/*
 * Fills `order`, which has room for every column, with those to show: keys go last.
 * One that `continues` another is left out. Returns their number.
 */
guint table_column_order(const Display *display, guint *order);

/* Whether it is set to the right, as figures are. */
gboolean table_column_is_figures(const DisplayColumn *column);

/* The heading of a column and of those that continue it. Not a copy. */
const char *table_heading(const Display *display, guint column);

/* A cell as it is shown, with those that continue it; NULL if it has no value. The caller frees it. */
char *table_cell(const Display *display, const Rows *rows, gsize row, guint column);

/* The same for a row of an answer's JSON. */
char *table_json_cell(const Display *display, json_object *row, guint column);

/* A row by its dimensions: "Nuria Ortega · Mar 2025". NULL if it has none with a value. The caller frees it.
 */
char *table_row_name(const Display *display, const Rows *rows, gsize row);

/* A cell's number, without a float's noise. FALSE if it is none. */
gboolean table_number(const Rows *rows, gsize row, guint column, Decimal *number);

/* The column with this use for the measure in column `of`, or -1. */
int table_find_use(const Display *display, ColumnUse use, int of);

/* What a column comes to for all the rows together; FALSE if no total of it would be true. */
gboolean table_total(const Display *display, const Rows *rows, guint column, Decimal *total);

/* The same as it is shown, or NULL. The caller frees it. */
char *table_total_text(const Display *display, const Rows *rows, guint column);

/* Whether a row of totals is worth showing: some column has one, and the first is free to say "Total". */
gboolean table_has_totals(const Display *display, const Rows *rows);
