/* From a filter, whatever it selects, to a query for the keys and texts of the rows that it leaves. */
#pragma once

#include "db/rows.h"
#include "sql/tree/tree.h"

typedef struct {
    const Table *table;
    const Schema *schema;
    char *sql;          /* the filter itself where that will do; with no closing semicolon */
    GPtrArray *columns; /* for each column of its result, the Column of `table` that it is, or NULL */
} FilteredRows;

/*
 * `rows` is what the admitted query `sql` gave. Tries `likely` first, and then the other tables with texts.
 * NULL if the query gives the rows of none of them, as a count does.
 */
FilteredRows *filtered_rows_find(const Schema *schema, const Table *likely, const char *sql,
                                 const Rows *rows);
void filtered_rows_free(FilteredRows *filtered);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FilteredRows, filtered_rows_free)

/* Where `column` stands in the result, or -1. */
int filtered_rows_place(const FilteredRows *filtered, const Column *column);

/* Whether the result holds the whole of a primary key. */
gboolean filtered_rows_have_key(const FilteredRows *filtered);

/*
 * Builds a query on the table itself for the key and texts of the same rows, and returns the table's place in
 * it. The caller may add conditions and an order. `rows` is what the filter gave.
 */
Relation *filtered_rows_select(SqlTree *tree, const FilteredRows *filtered, const Rows *rows);

/* The rows of such a query. */
FilteredRows *filtered_rows_of_select(const Relation *from);
