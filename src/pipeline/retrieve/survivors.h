/* From a filter, whatever it selects, to a query for the keys and texts of the rows that it leaves. */
#pragma once

#include "db/rows.h"

typedef struct {
    const Table *table;
    SqlDialect dialect;
    char *sql;          /* the filter itself where that will do; with no closing semicolon */
    GPtrArray *columns; /* for each column of its result, the Column of `table` that it is, or NULL */
} Survivors;

/*
 * `rows` is what the admitted query `sql` gave. Tries `likely` first, and then the other tables with texts.
 * NULL if the query gives the rows of none of them, as a count does.
 */
Survivors *survivors_find(const Schema *schema, const Table *likely, const char *sql, const Rows *rows);
void survivors_free(Survivors *survivors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survivors, survivors_free)

/* Where `column` stands in the result, or -1. */
int survivors_place(const Survivors *survivors, const Column *column);

/* Whether the result holds the whole of a primary key. */
gboolean survivors_have_key(const Survivors *survivors);

/*
 * A query on the table itself, for the key and texts of the same rows. It ends with its WHERE clause, so more
 * conditions and an order may be appended.
 */
Survivors *survivors_from_table(const Survivors *survivors, const Rows *rows);
