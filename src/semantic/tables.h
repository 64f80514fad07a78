/* What a query assumes about a table's rows where it does not say: their key, label and time, and which
 * count. */
#pragma once

#include "semantic/query.h"

/* The Columns that tell its rows apart: its primary key, or what other tables refer to it by. Perhaps none.
 */
const GPtrArray *table_identity(const Table *table);

/* The Columns that name a row to people, such as a first and a last name. Perhaps none. */
List table_labels(Arena *arena, const Table *table);

/* Its own timestamp column, or else its column of years; or NULL. */
const Column *table_time_column(const Registry *registry, const Table *table);

/* When its rows happened: by its own time column, or else by that of the event which they are part of. Or
 * NULL. */
const Formula *time_of_table(QueryContext *context, const Table *table);

/*
 * The OP_COLUMNs that mark rows of `table` as deleted or as tests, its own and those of the rows that it
 * belongs to. A column that one of `formulas` names is left out, since the query then says itself what it
 * wants.
 */
List table_marks(QueryContext *context, const Table *table, List formulas);
